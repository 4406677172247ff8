// The GLSL that declares a scene's controls to its shaders.
#pragma once

#include "base/choices.h"

// Appends a uniform or a constant for each parameter and, if there are views, `const int VIEW` (0 for the
// finished picture) with a constant to compare it with for each, such as VIEW_NORMALS.
void controls_glsl_append(GString *glsl, const Choices *choices);
