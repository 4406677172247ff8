// From a decoder's picture, in whatever pixels, to an upright Frame. It is the same bytes on every CPU.
#pragma once

#include "image/frame.h"
#include "media/ffmpeg.h"

// Starts as zero.
typedef struct {
    struct SwsContext *scaler;
} PixelConverter;

// Floats stay floats, and more than 8 bits become 16. The stream says which way up it is.
Frame *pixels_convert(PixelConverter *converter, const AVFrame *picture, const AVStream *stream);

// Adds what the container says of how to show the frames.
void pixels_hash_tags(const AVStream *stream, GChecksum *sum);
void pixel_converter_clear(PixelConverter *converter);
