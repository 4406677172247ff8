// A shader's uniforms, taken apart into the scalars, vectors, matrices and samplers that can be set.
#pragma once

#include "base/scalar.h"
#include "base/source.h"

enum { LONGEST_SETTABLE_ARRAY = 256 };

typedef struct {
    const char *name;     // `lights[1].colour` has the name "lights-1-colour"
    const char *known_as; // the same, but without the name of a uniform block that it is in
    const char *spelling; // what the driver calls it
    const char *type;     // such as "vec3" or "sampler2D"
    Origin origin;
    bool read;   // by code that may run; only a Printout knows, and only of whole variables
    int binding; // as its layout says; -1 if that does not
    bool has_initial;
    double initial[MOST_COMPONENTS];
} Uniform;

struct Node;
struct Tree;
struct Type;

// Whether a uniform of that type can be set, and its initial value worked out.
bool glsl_can_be_default(const struct Node *value, const struct Type *type);

// An array of Uniform, for the inputs that code reads and nothing feeds.
GArray *glsl_list_unfed_inputs(const struct Tree *tree);

// An array of Uniform, for those declared in `scope`. Their text lives in the tree's workspace.
GArray *glsl_list_uniforms(const struct Tree *tree, int scope);
