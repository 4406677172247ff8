#include "media/volume.h"

#include "base/failure.h"
#include "base/text_file.h"

#include <string.h>

typedef struct {
    char signature[4];
    uint32_t width, height, depth;
    uint8_t channels, unused;
    uint16_t format;
} Header;

enum { FORMAT_BYTES = 0, FORMAT_FLOATS = 10 };

static bool read_header(const char *bytes, size_t length, Header *header) {
    if (length < sizeof *header) return fail(STATUS_BAD_INPUT, "cut short: it has no whole header");
    memcpy(header, bytes, sizeof *header);
    if (memcmp(header->signature, VOLUME_SIGNATURE, sizeof VOLUME_SIGNATURE) != 0)
        return fail(STATUS_BAD_INPUT, "not a volume");
    header->format = GUINT16_FROM_LE(header->format);
    uint64_t texels = 1;
    for (uint32_t *side = &header->width; side <= &header->depth; side++) {
        *side = GUINT32_FROM_LE(*side);
        texels *= *side;
        if (*side < 1 || *side > LARGEST_VOLUME_SIDE || texels > MOST_VOLUME_TEXELS)
            return fail(STATUS_BAD_INPUT, "a volume has 1 to %d texels a side, and at most %d in all",
                        LARGEST_VOLUME_SIDE, MOST_VOLUME_TEXELS);
    }
    if (header->channels < 1 || header->channels > 4 ||
        (header->format != FORMAT_BYTES && header->format != FORMAT_FLOATS))
        return fail(STATUS_BAD_INPUT, "a volume has 1 to 4 channels of bytes or floats");
    uint64_t needed = texels * header->channels * (header->format == FORMAT_FLOATS ? sizeof(float) : 1);
    return length - sizeof *header >= needed ||
           fail(STATUS_BAD_INPUT, "cut short: some of its texels are missing");
}

static Frame *decode(const char *bytes, size_t length, int *depth) {
    Header header = {0};
    if (!read_header(bytes, length, &header)) return NULL;
    *depth = (int)header.depth;
    Frame *stack = frame_new((Size){(int)header.width, (int)header.height * *depth},
                             header.format == FORMAT_FLOATS ? PIXELS_LINEAR : PIXELS_8);
    if (!stack) return NULL;
    const void *black =
        stack->format == PIXELS_8 ? (void *)(uint8_t[]){0, 0, 0, UINT8_MAX} : (float[]){0, 0, 0, 1};
    size_t whole = pixel_bytes(stack->format), stored = whole / 4 * header.channels;
    for (int64_t i = 0; i < size_pixels(stack->size); i++) {
        memcpy(stack->memory + i * whole, black, whole);
        memcpy(stack->memory + i * whole, bytes + sizeof header + i * stored, stored);
    }
    return stack;
}

Frame *volume_read(const char *path, int *depth) {
    g_autoptr(GMappedFile) file = file_map(path);
    Frame *stack =
        file ? decode(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), depth) : NULL;
    if (file && !stack) failure_prefix("%s", path);
    return stack;
}
