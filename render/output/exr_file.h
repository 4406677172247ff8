// Writing a frame as OpenEXR: 32-bit float RGB scan lines, ZIP-compressed, with BT.709 chromaticities.
// FFmpeg's encoder can record neither those nor the job, and the layout is short.
#pragma once

#include "image/facts.h"
#include "image/frame.h"

// The frame is PIXELS_LINEAR. Any thread may call this.
bool exr_file_write(const char *path, const Frame *frame, const Facts *facts);

// The text of the stamp in a file's bytes; empty if there is none.
GString *exr_stamp_text(const char *bytes, size_t length);
