// Writing a frame as OpenEXR: 32-bit float RGB scan lines, ZIP-compressed, with BT.709 chromaticities.
#pragma once

#include "output/picture_file.h"

// Its frames are PIXELS_LINEAR.
extern const PictureCodec exr_codec;
