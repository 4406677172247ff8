#include "output/stamp.h"

#include "base/failure.h"
#include "output/checksum.h"

#include <string.h>

// Every later release must read every earlier version.
enum { STAMP_VERSION = 1 };

#define GROUP "canyon-render"

void stamp_clear(Stamp *stamp) { facts_clear(&stamp->facts); }

// An int holds any frame number, and any count of frames.
static void set_pair(GKeyFile *keys, const char *key, int64_t first, int64_t second) {
    g_key_file_set_integer_list(keys, GROUP, key, (int[]){(int)first, (int)second}, 2);
}

static void get_pair(GKeyFile *keys, const char *key, int64_t *first, int64_t *second) {
    gsize count = 0;
    g_autofree int *pair = g_key_file_get_integer_list(keys, GROUP, key, &count, NULL);
    if (count != 2 || pair[1] <= 0) return;
    *first = pair[0];
    *second = pair[1];
}

char *stamp_text(const Stamp *stamp) {
    bool video = stamp->frames.count > 0;
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_key_file_set_integer(keys, GROUP, "version", STAMP_VERSION);
    // Before the frames, so that damage which cuts it off cannot leave a stamp that passes for an older one.
    if (video) g_key_file_set_string(keys, GROUP, CHECKSUM_KEY, CHECKSUM_BLANK);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        if (stamp->facts.text[fact])
            g_key_file_set_string(keys, GROUP, fact_keys[fact], stamp->facts.text[fact]);
    if (video) {
        set_pair(keys, "rate", stamp->rate.numerator, stamp->rate.denominator);
        set_pair(keys, "frames", stamp->frames.first, stamp->frames.count);
        set_pair(keys, "whole", stamp->whole.first, stamp->whole.count);
    }
    return g_key_file_to_data(keys, NULL, NULL);
}

bool stamp_find(const char *bytes, size_t length, Stamp *stamp) {
    static const char heading[] = "[" GROUP "]\n";
    const char *text = length > 0 ? memmem(bytes, length, heading, strlen(heading)) : NULL;
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!text || !g_key_file_load_from_data(keys, text, strnlen(text, bytes + length - text), 0, NULL))
        return fail(STATUS_BAD_INPUT, "not made by canyon-render");
    if (g_key_file_get_integer(keys, GROUP, "version", NULL) > STAMP_VERSION)
        return fail(STATUS_BAD_INPUT, "made by a later release of canyon-render");

    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        stamp->facts.text[fact] = g_key_file_get_string(keys, GROUP, fact_keys[fact], NULL);
    get_pair(keys, "rate", &stamp->rate.numerator, &stamp->rate.denominator);
    get_pair(keys, "frames", &stamp->frames.first, &stamp->frames.count);
    get_pair(keys, "whole", &stamp->whole.first, &stamp->whole.count);
    return true;
}
