// What a file says of the job that made it, so that --resume and --join can tell their own work from any
// other. It is a few lines of text in the header of a video, a JPEG or an EXR.
#pragma once

#include "base/timing.h"
#include "image/facts.h"

typedef struct {
    Facts facts;
    // The rest is for videos, and zero in pictures.
    Rational rate;
    FrameRange frames; // those in the file
    FrameRange whole;  // those of the job that it is a shard of, or else its own
} Stamp;

void stamp_clear(Stamp *stamp);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stamp, stamp_clear)

// The caller frees it.
char *stamp_text(const Stamp *stamp);

// Reads the stamp that lies among `bytes`, and ends with them or at a NUL. Clear it even if this fails.
bool stamp_find(const char *bytes, size_t length, Stamp *stamp);

// Fails, saying how `found` differs, unless both are of one job. The renderer, the driver and the release
// may differ, as they do between a cluster's nodes.
bool check_same_job(const Facts *found, const Facts *wanted);
