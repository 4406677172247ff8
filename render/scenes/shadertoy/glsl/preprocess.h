// The preprocessor of GLSL ES. We run it ourselves, since a declaration can hide in a macro.
#pragma once

#include "scenes/shadertoy/glsl/tokens.h"

// All the text that macros make, the steps between included.
enum { LARGEST_EXPANSION_BYTES = 16 << 20 };

// Returns the tokens that a compiler would see, ended by a TOKEN_END, each on the line where it or its macro
// was used. `version` gets the #version. Without one, it is 300 if the text speaks of mainImage, else 100.
GArray *preprocess(const Source *source, GStringChunk *strings, int *version);
