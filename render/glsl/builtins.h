// The functions that GLSL has built in.
#pragma once

#include "glsl/tree.h"

typedef struct Builtin Builtin;

// NULL if there is none of that name.
const Builtin *builtin_named(const char *name);

// Whether GLSL ES lacks the built-in function of that name, which is then the author's to use.
bool builtin_needs_desktop(const char *name);

// What desktop GLSL, or our wrapper, calls it.
const char *builtin_spelling(const char *name);

// The type of `call`; type_unknown if no form of the function takes its arguments.
const Type *builtin_result(const Builtin *builtin, const Node *call);

// Whether constant arguments make a constant.
bool builtin_is_constant(const Builtin *builtin);
