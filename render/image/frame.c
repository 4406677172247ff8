#include "image/frame.h"

#include "base/failure.h"

// FFmpeg's vector code may read a little past the last pixel.
enum { PADDING_BYTES = 64 };

size_t pixel_bytes(PixelFormat format) { return format == PIXELS_8 ? 4 : format == PIXELS_16 ? 8 : 16; }

Frame *frame_new(Size size, PixelFormat format) {
    size_t row_bytes = pixel_bytes(format) * size.width;
    uint8_t *memory = g_try_malloc(row_bytes * size.height + PADDING_BYTES);
    if (!memory) {
        fail(STATUS_SYSTEM, "no memory for a %dx%d picture", size.width, size.height);
        return NULL;
    }
    Frame *frame = g_new(Frame, 1);
    *frame = (Frame){.size = size, .format = format, .memory = memory, .stride = -(ptrdiff_t)row_bytes};
    return frame;
}

void frame_free(Frame *frame) {
    if (frame) g_free(frame->memory);
    g_free(frame);
}
