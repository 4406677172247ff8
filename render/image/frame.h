// A picture in memory.
#pragma once

#include "base/size.h"

#include <glib.h>
#include <stddef.h>

// Four channels in the order R, G, B, A, in the machine's byte order.
typedef enum {
    PIXELS_8,      // sRGB-encoded
    PIXELS_16,     // sRGB-encoded
    PIXELS_LINEAR, // floats: linear light, before any tone map
} PixelFormat;

typedef struct {
    Size size;
    PixelFormat format;
    uint8_t *memory;  // owned; holds the bottom row first, as OpenGL reads it back
    ptrdiff_t stride; // bytes from a row to the one below it, so negative
    bool has_alpha;   // that a file of it must keep. Only linear light is multiplied by it.
} Frame;

size_t pixel_bytes(PixelFormat format);

// The pixels are not cleared. Fails if there is no memory for them.
Frame *frame_new(Size size, PixelFormat format);
void frame_free(Frame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_free)

// Row 0 is the top one.
static inline uint8_t *frame_row(const Frame *frame, int y) {
    return frame->memory + (y + 1 - frame->size.height) * frame->stride;
}
