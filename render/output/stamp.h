// A file's record of the job that made it, by which --resume and --join tell that job's files from any
// others. It is a few lines of text in the header of a video, a JPEG or an EXR.
#pragma once

#include "base/timing.h"
#include "image/facts.h"

typedef struct {
    Facts facts;
    // The rest is for videos, and zero in pictures.
    Rational rate;
    FrameRange frames; // the frames in this file
    FrameRange whole;  // the frames of all the job's shards together
} Stamp;

void stamp_clear(Stamp *stamp);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stamp, stamp_clear)

// A video's has a blank checksum, for checksum_fill_in(). The caller frees it.
char *stamp_text(const Stamp *stamp);

// Finds a stamp in `bytes` and reads it, up to a NUL or their end. Clear `stamp` even if this fails.
bool stamp_find(const char *bytes, size_t length, Stamp *stamp);
