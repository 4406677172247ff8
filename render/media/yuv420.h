// From 8-bit 4:2:0, which nearly all video is, to RGBA. libswscale's exact way takes longer than decoding and drawing
// together, and its quick ways differ from one CPU to another.
#pragma once

#include "image/frame.h"
#include "media/ffmpeg.h"

// `matrix` is from sws_getCoefficients(). The frame has 8 bits, and the picture's size.
void yuv420_to_rgba(const AVFrame *picture, const int matrix[4], const Frame *frame);
