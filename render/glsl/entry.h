// All that the front end knows of how WebGL shaders start and end: Shadertoy's, with mainImage(), and plain
// ones, with main().
#pragma once

#include "glsl/preprocess.h"
#include "glsl/translate.h"
#include "glsl/tree.h"

// GLSL that is supplied to every shader.
extern const char entry_declarations[];

Predefined entry_predefined(const Source *source);

// The definition of main(), or else of mainImage(). Fails if there is neither.
const Node *entry_find(const Tree *tree, const Source *source, Product product);

// Feeds the shader's inputs, and adds `vec4 runShader()`, which calls `entry` and returns its colour.
void entry_connect(Tree *tree, const Node *entry);
