// A browser works out an arc function of constants exactly, where drivers use a rough polynomial.
#pragma once

#include "scenes/shadertoy/glsl/cursor.h"

// If the next tokens call asin, acos or atan on an expression of plain numbers, writes its value in their
// place and returns true.
bool fold_arc(Cursor *cursor);
