#include "output/picture_file.h"

#include "base/failure.h"
#include "image/read.h"
#include "output/exr_file.h"
#include "output/jpeg_file.h"
#include "output/png_file.h"
#include "output/stamp.h"

#include <string.h>

static const char PNG_END[] = "IEND\xae\x42\x60\x82", JPEG_END[] = "\xff\xd9";

bool picture_file_write(const char *path, const Encoding *encoding, const Frame *frame, const Facts *facts) {
    switch (encoding->format->kind) {
    case FORMAT_JPEG: return jpeg_file_write(path, frame, facts, encoding->quality);
    case FORMAT_EXR: return exr_file_write(path, frame, facts);
    default: return png_file_write(path, frame, facts, PNG_QUICK);
    }
}

static bool ends_with(const char *bytes, size_t length, const char *end) {
    return length >= strlen(end) && memcmp(bytes + length - strlen(end), end, strlen(end)) == 0;
}

bool picture_file_inspect(const char *path, const Format *format, Facts *facts, bool *whole) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &error);
    if (!file) return fail(STATUS_BAD_INPUT, "%s", error->message);
    const char *bytes = g_mapped_file_get_contents(file);
    size_t length = g_mapped_file_get_length(file);
    if (format->kind == FORMAT_PNG) {
        *whole = ends_with(bytes, length, PNG_END);
        return image_read_facts(path, facts);
    }
    g_autoptr(GString) text = format->kind == FORMAT_EXR ? g_string_new(NULL) : NULL;
    *whole = text ? exr_inspect(bytes, length, text) : ends_with(bytes, length, JPEG_END);
    Stamp stamp = {0};
    bool found = text ? stamp_find(text->str, text->len, &stamp) : stamp_find(bytes, length, &stamp);
    *facts = stamp.facts;
    return found || failure_prefix("%s", path);
}
