// Whole-number expressions, as in an #if or an array's length.
#pragma once

#include "scenes/shadertoy/glsl/tokens.h"

// `constants` maps names to values, as GINT_TO_POINTER. If it is NULL, every name counts as 0.
// Returns false, with no failure pending, unless the `count` tokens make one expression that has a value.
bool evaluate(const Token *tokens, size_t count, GHashTable *constants, int *value);
