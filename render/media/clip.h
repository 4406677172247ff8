// A video that gives its frame for any time, exactly, whatever was asked before. It loops, and holds only a few
// frames at once.
#pragma once

#include "base/timing.h"
#include "image/frame.h"

typedef struct Clip Clip;

// Checks all that can be known without decoding it whole, and adds its content to `sum`.
Clip *clip_open(const char *path, GChecksum *sum);
void clip_free(Clip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clip, clip_free)

// Zero if it has one frame.
Rational clip_duration(const Clip *clip);

// Goes to the frame that is on screen at `time`. *identity is then the same whenever the frame is.
bool clip_seek(Clip *clip, Rational time, int64_t *identity);

// That frame. The caller frees it.
Frame *clip_frame(Clip *clip);
