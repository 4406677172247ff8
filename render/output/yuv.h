// RGB to 8-bit 4:2:0 Y'CbCr: BT.709, limited range, rounded to nearest, with each chroma sample in the middle
// of its four pixels. It is several times faster than swscale's accurate path, and needs no FFmpeg.
#pragma once

#include "image/frame.h"

// Fails, naming a size that would do, unless both sides are even.
bool yuv420_check_size(Size size);

// The frame is PIXELS_8. The planes are Y', Cb and Cr, top row first.
void yuv420_convert(const Frame *frame, uint8_t *const planes[3], const int strides[3]);
