// How a shader's words are spelt for the driver. Every word that is not GLSL ES's own gets RENAMED_PREFIX,
// so it can clash neither with what desktop GLSL reserves nor with the code that we put around it.
#pragma once

#include "scenes/shadertoy/glsl/tokens.h"

// `declared` says whether the shader has declared something of this name. The result lives in `strings`,
// or is the token's own text, or is static.
const char *spell(const Token *word, int version, bool declared, GStringChunk *strings);
