#include "base/numbering.h"

#include "base/failure.h"

#include <inttypes.h>
#include <string.h>

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// The length of the placeholder that starts at `text`, or 0. "take#1" and "50%done" have none.
static int read_placeholder(const char *text, int *digits) {
    int hashes = (int)strspn(text, "#");
    if (hashes >= 2) return *digits = hashes;
    if (*text != '%') return 0;
    int figures = (int)strspn(text + 1, "0123456789");
    bool padded = text[1] == '0';
    if (figures > (padded ? 3 : 1) || text[1 + figures] != 'd' ||
        (!padded && g_ascii_isalpha(text[2 + figures])))
        return 0;
    *digits = MAX(1, (int)g_ascii_strtoull(text + 1, NULL, 10));
    return 2 + figures;
}

bool numbering_parse(const char *path, Numbering *numbering) {
    *numbering = (Numbering){.path = path};
    for (const char *at = file_name(path); *at;) {
        int length = read_placeholder(at, &numbering->digits);
        if (length > 0 && numbering->end > 0)
            return fail(STATUS_BAD_INPUT, "%s: a sequence's name takes one frame number, not two", path);
        if (length > 0) {
            numbering->start = (int)(at - path);
            numbering->end = numbering->start + length;
        }
        at += MAX(length, 1);
    }
    return true;
}

char *numbering_path(const Numbering *numbering, int64_t number) {
    if (numbering->digits == 0) return g_strdup(numbering->path);
    return g_strdup_printf("%.*s%0*" PRId64 "%s", numbering->start, numbering->path, numbering->digits,
                           number, numbering->path + numbering->end);
}

bool numbering_match(const Numbering *numbering, const char *name, int64_t *number) {
    size_t before = numbering->path + numbering->start - file_name(numbering->path);
    size_t after = strlen(numbering->path + numbering->end);
    if (strlen(name) <= before + after) return false;
    g_autofree char *figures = g_strndup(name + before, strlen(name) - before - after);
    *number = g_ascii_strtoll(figures, NULL, 10);
    g_autofree char *path = numbering_path(numbering, *number);
    return strcmp(name, file_name(path)) == 0;
}
