#include "scenes/shader/dialects/dialects.h"

const Dialect *const dialects[] = {&dialect_shadertoy, &dialect_glsl_viewer, &dialect_p5, NULL};

const Dialect *dialect_of_file(const char *path) {
    const Dialect *const *dialect = dialects;
    while (*dialect && !((*dialect)->owns_file && (*dialect)->owns_file(path))) dialect++;
    return *dialect;
}

const Dialect *dialect_of_entry(Entry entry) {
    const Dialect *const *dialect = dialects;
    while (*dialect && (*dialect)->entry != entry) dialect++;
    return *dialect;
}

static bool matches(const char *name, const char *pattern, int *channel) {
    for (; *pattern; name++, pattern++)
        if (*pattern == '#' && *name >= '0' && *name < '0' + MOST_CHANNELS)
            *channel = *name - '0';
        else if (*pattern != *name)
            return false;
    return *name == '\0';
}

NameMeaning dialect_look_up(const Dialect *dialect, const char *name) {
    for (const Dialect *const *owner = dialects; *owner; owner++)
        for (const FedName *fed = (*owner)->names; fed->name; fed++) {
            if (fed->exclusive && *owner != dialect) continue;
            int channel = 0;
            if (matches(name, fed->name, &channel)) return (NameMeaning){.fed = fed, .channel = channel};
        }
    return (NameMeaning){0};
}
