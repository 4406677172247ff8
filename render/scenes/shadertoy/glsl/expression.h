// Expressions pass through to the driver, but for where it would differ from a browser on a GPU: in indices
// out of range, divisions by zero, and arc functions of constants.
#pragma once

#include "scenes/shadertoy/glsl/cursor.h"

// Like copy_until(). `counters` are those of the enclosing loops, outermost first: see loops.h.
void copy_expression(Cursor *cursor, const char *stops, GArray *counters);

// The same, where the language wants a constant, and so no function of ours may be called.
void copy_constant(Cursor *cursor, const char *stops, GArray *counters);
