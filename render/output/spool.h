// Frames put aside on disk, to be read back in order. The file has no name, so it never outlives the process.
#pragma once

#include "image/frame.h"

#include <stdbool.h>

typedef struct Spool Spool;

// It lies on the same disk as `output`, which is what its errors name. All its frames are PIXELS_8 of `size`.
Spool *spool_new(const char *output, Size size);
void spool_free(Spool *spool);

bool spool_put(Spool *spool, const Frame *frame);

// Calls `take` with each frame in turn, until it fails.
bool spool_replay(Spool *spool, bool (*take)(void *context, const Frame *frame), void *context);
