// What a shader's varyings hold, since no vertex shader runs.
#pragma once

#include "glsl/translate.h"
#include "glsl/tree.h"

// Makes them ordinary globals. `known` may be NULL.
void inputs_feed(Tree *tree, const FedInput *known);
