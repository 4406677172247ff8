// Expressions pass through to the driver, but for where it would differ from a browser on a GPU: in indices
// out of range, divisions by zero, and arc functions of constants.
#pragma once

#include "scenes/shadertoy/glsl/cursor.h"

// Like copy_until(). An index that is just one of `counters` (names) is trusted, since drivers unroll a loop
// over an array only if they can see that.
void copy_expression(Cursor *cursor, const char *stops, GPtrArray *counters);

// The same, where the language wants a constant, and so no function of ours may be called.
void copy_constant(Cursor *cursor, const char *stops, GPtrArray *counters);
