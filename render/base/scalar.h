// What GLSL's vectors and matrices are made of.
#pragma once

typedef enum { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT, SCALAR_BOOL } Scalar;

enum { MOST_COMPONENTS = 16 }; // a mat4's
