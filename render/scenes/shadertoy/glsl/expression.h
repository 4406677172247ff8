// Expressions pass through to the driver, but for one thing: a browser clamps every index to its range.
#pragma once

#include "scenes/shadertoy/glsl/cursor.h"

// Like copy_until(). An index that is just one of `counters` (names) is trusted, since drivers unroll a loop
// over an array only if they can see that.
void copy_expression(Cursor *cursor, const char *stops, GPtrArray *counters);
