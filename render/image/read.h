// Reading PNG and JPEG files, whatever their names.
#pragma once

#include "image/facts.h"
#include "image/frame.h"

#define LFS_POINTER_SIGNATURE "version https://git-lfs"

// The file's stored values as RGBA, with no colour conversion: PIXELS_16 for a 16-bit PNG, else PIXELS_8.
// It is turned upright as its Exif data says.
// `facts` may be NULL. A file that is missing, damaged or over LARGEST_SIDE is STATUS_BAD_INPUT.
Frame *image_read(const char *path, Facts *facts);

// Only the facts of a PNG, without decoding its pixels.
bool image_read_facts(const char *path, Facts *facts);
