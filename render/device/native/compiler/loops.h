// Loops: unrolled if they are short, and otherwise lowered again and again until it is known which values change
// from one trip to the next, and which of those differ between lanes.
#pragma once

#include "device/native/compiler/flow.h"

// What earlier attempts found out, so that nested loops do not multiply the attempts.
typedef struct {
    bool is_too_long; // to unroll
    Rate *rates;      // of the phi for each slot of each row; RATE_CONSTANT where none is needed
    int count;
} LoopNotes;

// Repeats `trip` until every lane has jumped out of it. `notes` are this loop's, for this call of its function.
void loop_lower(Flow *flow, Code trip, LoopNotes *notes);
