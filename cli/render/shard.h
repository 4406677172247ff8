#pragma once

#include "base/timing.h"

// The frames of the shard "I/N": the I-th, from 1, of N runs that follow each other through `whole` and differ
// in length by at most one frame. Fails if some shard would have none.
bool shard_parse(const char *text, FrameRange whole, FrameRange *frames);
