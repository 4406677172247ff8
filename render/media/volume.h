// Shadertoy's .bin files: a block of texels.
#pragma once

#include "image/frame.h"

#define VOLUME_SIGNATURE "BIN" // with its NUL
enum { LARGEST_VOLUME_SIDE = 2048, MOST_VOLUME_TEXELS = 1 << 27 };

// Its `depth` layers are stacked, the first at the start of the frame's memory. Channels that the file lacks are 0,
// and alpha is 1.
Frame *volume_read(const char *path, int *depth);
