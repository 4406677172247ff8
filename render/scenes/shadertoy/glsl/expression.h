// Expressions pass through to the driver, but for where it would differ from a browser on a GPU: in indices
// out of range, divisions by zero, and arc functions of constants.
#pragma once

#include "scenes/shadertoy/glsl/cursor.h"

// Like copy_until().
void copy_expression(Cursor *cursor, const char *stops);

// The same, where the language wants a constant, and so no function of ours may be called.
void copy_constant(Cursor *cursor, const char *stops);

// Copies the bracket that is next, the expression in it, and its partner.
void copy_bracketed(Cursor *cursor);
