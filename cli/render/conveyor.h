// Carries prints to a sink on other threads, so that writing overlaps with rendering. It holds one print more
// than the sink has threads, which bounds the memory however long the job is.
#pragma once

#include "sink.h"

typedef struct Conveyor Conveyor;

Conveyor *conveyor_start(Sink *sink);

// Takes over the print's frame and facts, after waiting for room. False once any write has failed.
bool conveyor_put(Conveyor *conveyor, Print print);

// Waits for the prints that are left, and frees the conveyor. Passes on the failure of any write.
bool conveyor_stop(Conveyor *conveyor);
