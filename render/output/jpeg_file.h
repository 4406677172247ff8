// Writing a frame as a JPEG with full-resolution colour, tagged sRGB.
#pragma once

#include "output/picture_file.h"

// Its frames are PIXELS_8, and its quality is libjpeg's.
extern const PictureCodec jpeg_codec;
