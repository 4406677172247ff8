// RGB to Y'CbCr: BT.709, limited range, rounded to nearest, with each chroma sample in the middle of its
// pixels. swscale is slower at this, and makes 10-bit white 943 instead of 940.
#pragma once

#include "image/frame.h"

// Fails, naming a size that would do, unless each side that chroma halves is even.
bool yuv_check_size(Size size, bool halves_height);

// The planes are Y', Cb and Cr, top row first; their strides are in bytes.
void yuv420_convert(const Frame *frame, uint8_t *const planes[3], const int strides[3]);    // from PIXELS_8
void yuv422p10_convert(const Frame *frame, uint8_t *const planes[3], const int strides[3]); // from PIXELS_16
