// Writing a frame as a JPEG with full-resolution colour, tagged sRGB.
#pragma once

#include "image/facts.h"
#include "image/frame.h"

// The frame is PIXELS_8. `quality` is libjpeg's, or negative for the default. Any thread may call this.
bool jpeg_file_write(const char *path, const Frame *frame, const Facts *facts, int quality);
