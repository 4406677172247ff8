// A shader's uniforms, taken apart into the scalars, vectors, matrices and samplers that can be set.
#pragma once

#include "base/source.h"

enum { LONGEST_SETTABLE_ARRAY = 256 };

typedef struct {
    const char *name;     // `lights[1].colour` has the name "lights-1-colour"
    const char *spelling; // what the driver calls it
    const char *type;     // such as "vec3" or "sampler2D"
    Origin origin;
    bool read; // by code that may run; only a Printout knows, and only of whole variables
} Uniform;

struct Tree;

// An array of Uniform, for those declared in `scope`. Their text lives in the tree's workspace.
GArray *glsl_list_uniforms(const struct Tree *tree, int scope);
