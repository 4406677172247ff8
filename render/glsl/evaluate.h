// Whole-number constants, as in an #if, an array's length or a loop's bound.
#pragma once

#include "glsl/tree.h"

// Returns false if the value is not known: it varies, or takes floats or vectors to work out. True is 1.
bool glsl_evaluate(const Node *node, int *value);
