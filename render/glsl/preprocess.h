// The preprocessor: files in, tokens out. Every shader goes through it, ours and users' alike.
#pragma once

#include "glsl/workspace.h"

typedef struct {
    int version;               // __VERSION__, until a #version says otherwise
    const char *const *macros; // defined as 1; ended by NULL, or NULL
    bool keeps_directives;     // #version, #extension and #pragma come out as TOKEN_DIRECTIVEs
    const Source *preamble;    // read first, for its macros alone; may be NULL
    const char *ignored;       // another tool's directives, as for word_among(); may be NULL
} Predefined;

// Returns the tokens that a compiler would see, ended by a TOKEN_END, or NULL. They live as long as both
// `space` and `source`. A file is included once, however often it is named.
GArray *glsl_preprocess(Workspace *space, const Source *source, Predefined predefined);
