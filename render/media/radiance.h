// Radiance's .hdr pictures, which FFmpeg reads only from its release 6 on.
#pragma once

#include "image/frame.h"

#define RADIANCE_SIGNATURE "#?"

Frame *radiance_read(const char *path);
