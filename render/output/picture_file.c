#include "output/picture_file.h"

#include "base/failure.h"
#include "output/stamp.h"

#include <string.h>

bool picture_file_prepare(const Format *format) { return !format->picture->load || format->picture->load(); }

bool picture_file_write(const char *path, const Encoding *encoding, const Frame *frame, const Facts *facts) {
    const Format *format = encoding->format;
    return picture_file_prepare(format) && format->picture->write(path, frame, facts, encoding->quality);
}

bool picture_file_inspect(const char *path, const Format *format, Facts *facts, bool *whole) {
    if (!picture_file_prepare(format)) return false;
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &error);
    if (!file) return fail(STATUS_BAD_INPUT, "%s", error->message);
    return format->picture->inspect(path, g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                                    facts, whole);
}

bool picture_file_find_facts(const char *path, const char *bytes, size_t length, Facts *facts) {
    Stamp stamp = {0};
    bool found = stamp_find(bytes, length, &stamp);
    *facts = stamp.facts;
    return found || failure_prefix("%s", path);
}

bool picture_file_ends_with(const char *bytes, size_t length, const char *end) {
    return length >= strlen(end) && memcmp(bytes + length - strlen(end), end, strlen(end)) == 0;
}
