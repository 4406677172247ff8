// Writing a frame as an RGB PNG, tagged sRGB.
#pragma once

#include "output/picture_file.h"

typedef enum {
    PNG_QUICK, // for frames, where time counts
    PNG_SMALL, // for files that are kept in version control
} PngEffort;

// The frame is PIXELS_8 or PIXELS_16; its alpha is dropped. `facts` may be NULL. Any thread may call this.
bool png_file_write(const char *path, const Frame *frame, const Facts *facts, PngEffort effort);

extern const PictureCodec png_codec;
