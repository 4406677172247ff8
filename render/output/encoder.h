// Choosing one of libavcodec's encoders and setting it up: its speed, quality, pixels and colour tags.
#pragma once

#include "media/ffmpeg.h"
#include "output/format.h"

// The caller frees it with avcodec_free_context().
AVCodecContext *encoder_open(const Encoding *encoding);
