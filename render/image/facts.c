#include "image/facts.h"

const char *const fact_keys[FACT_COUNT] = {
    [FACT_SOFTWARE] = "Software",
    [FACT_RENDERER] = "canyon-render:renderer",
    [FACT_DRIVER] = "canyon-render:driver",
    [FACT_ARGUMENTS] = "canyon-render:arguments",
    [FACT_SOURCES] = "canyon-render:sources",
    [FACT_SOUND] = "canyon-render:sound",
};

void facts_clear(Facts *facts) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) g_clear_pointer(&facts->text[fact], g_free);
}

bool facts_agree(const Facts *a, const Facts *b, Fact fact) {
    return a->text[fact] && g_strcmp0(a->text[fact], b->text[fact]) == 0;
}
