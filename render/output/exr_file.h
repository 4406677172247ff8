// Writing a frame as OpenEXR: 32-bit float RGB scan lines, ZIP-compressed, with BT.709 chromaticities.
// FFmpeg's encoder can record neither those nor the job, and the layout is short.
#pragma once

#include "image/facts.h"
#include "image/frame.h"

// The frame is PIXELS_LINEAR. Any thread may call this.
bool exr_file_write(const char *path, const Frame *frame, const Facts *facts);

// Appends the text of the stamp that a file's bytes hold, if any. Returns whether they are a whole file.
bool exr_inspect(const char *bytes, size_t length, GString *stamp);
