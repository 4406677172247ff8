// Constants of any type, nearly as a driver works them out. Nothing that is printed may take its value from here.
#pragma once

#include "glsl/tree.h"

// The value of a scalar. NaN if it varies, or takes matrices, rare functions or thousands of steps to work out.
double glsl_estimate(const Node *node);

// One scalar of an initial value for that type, counting through all members, elements and components.
double glsl_estimate_part(const Node *node, const Type *type, int part);
