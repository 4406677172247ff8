// GLSL ES 1.00 lets a shader add overloads to a built-in function. On the desktop they would hide it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// If `name` is such a function, appends, on one line, functions called `spelling` that pass every form of it
// on to the built-in one, and returns true.
bool append_forwarders(GString *glsl, const char *name, const char *spelling);
