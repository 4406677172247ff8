// GLSL's built-in functions for the native engine, which inlines these in their place. They are made of exact
// operations alone, and fuse a multiply with an add only through fma(), so every CPU gives the same bits.
// Where GLSL leaves a result undefined, they give what a browser does.
#include "arithmetic.glsl"
#include "bits.glsl"
#include "exponentials.glsl"
#include "geometry.glsl"
#include "sampling.glsl"
#include "trigonometry.glsl"

vec4 positionOf(ivec2 pixel) { return vec4(vec2(pixel) + 0.5, 0.5, 1.0); }

void main() {}
