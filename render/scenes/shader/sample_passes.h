// Which passes of a graph take each sample's offset. It must be those that draw the picture, and no others: a pass that
// filters another's would move it twice, and one that stores a table would spoil it.
//
// No reading of the code can tell these apart, so it is tried: a buffer draws the picture if giving it an offset of
// several pixels moves the picture by as many. The trial is at fixed times, so its result is the same for every frame.
#pragma once

#include "scenes/shader/runner.h"

// Sets each program's `shifts`. Fails if samples could change nothing, because feedback carries the picture.
bool sample_passes_choose(Runner *runner, Size size, Rational rate);
