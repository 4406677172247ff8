#include "output/remnant.h"

#include <glib.h>
#include <string.h>

// A whole PNG or JPEG ends with a marker, and an EXR with zlib's checksum, so none ends with this many zeros.
// The exception is an EXR block that would not compress, and that is merely rendered again.
enum { TELLING_ZEROS = 4 };

static bool starts_like(const FileLayout *layout, const char *bytes, size_t length) {
    if (length <= layout->offset) return bytes[0] == 0;
    size_t compared = MIN(length - layout->offset, strlen(layout->signature));
    return memcmp(bytes + layout->offset, layout->signature, compared) == 0;
}

// After eight bytes, each attribute is a name, a type, a length and a value. An empty name ends the header.
static bool exr_header_ends(const char *bytes, size_t length) {
    size_t at = 8;
    while (at < length && bytes[at]) {
        for (int word = 0; word < 2 && at < length; word++) at += strnlen(bytes + at, length - at) + 1;
        uint32_t size;
        if (at + sizeof size > length) return false;
        memcpy(&size, bytes + at, sizeof size);
        at += sizeof size + GUINT32_FROM_LE(size);
    }
    return at < length;
}

static bool reaches_pixels(const FileLayout *layout, const char *bytes, size_t length) {
    if (!layout->pixels) return exr_header_ends(bytes, length);
    return memmem(bytes, length, layout->pixels, strlen(layout->pixels)) != NULL;
}

Remnant remnant_of(const char *path, const Format *format) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file) return REMNANT_NONE;
    const char *bytes = g_mapped_file_get_contents(file);
    size_t length = g_mapped_file_get_length(file), written = length;
    while (written > 0 && bytes[written - 1] == 0) written--;
    if (written == 0) return REMNANT_EMPTY;

    const FileLayout *layout = format->layout;
    if (starts_like(layout, bytes, written) && !reaches_pixels(layout, bytes, written)) return REMNANT_EMPTY;
    return format_is_picture(format) && length - written >= TELLING_ZEROS ? REMNANT_ZEROED : REMNANT_NONE;
}
