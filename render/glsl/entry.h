// All that the front end knows of how shaders start and end: Shadertoy's, with mainImage(), and plain
// ones, with main().
#pragma once

#include "glsl/preprocess.h"
#include "glsl/translate.h"
#include "glsl/tree.h"

// Whether its #version is one of desktop GLSL's.
bool entry_is_desktop(const Source *source);

// GLSL that is supplied to every shader.
const char *entry_declarations(bool is_desktop);

Predefined entry_predefined(const Source *source);

// The definition of main(), or else of mainImage(). Fails if there is neither.
const Node *entry_find(const Tree *tree, const Source *source, Product product);

// Adds `vec4 runShader()`, which calls `entry` and returns its colour.
void entry_connect(Tree *tree, const Node *entry);
