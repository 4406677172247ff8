// The decoders behind image_read(). Each may leave a frame in `*frame` even if it fails, for the caller to free.
#pragma once

#include "image/facts.h"
#include "image/frame.h"

#include <stdbool.h>
#include <stdio.h>

// `frame` and `facts` may each be NULL.
bool decode_png(FILE *file, Frame **frame, Facts *facts);
bool decode_jpeg(FILE *file, Frame **frame);

// frame_new(), for a size that a file claims: one over LARGEST_SIDE is bad input.
Frame *decoded_frame_new(Size size, PixelFormat format);
