// Stages that change the tree. A file for each.
#pragma once

#include "glsl/tree.h"

// What a shader means in WebGL, on every engine.

// A function that runs off its end returns a variable, which is left for zeroing.
void rewrite_returns(Tree *tree);

// An arc function of plain numbers becomes its exact value.
void rewrite_arcs(Tree *tree);

// Every index stays in range. Needs the counters.
void rewrite_indices(Tree *tree);

// Every variable starts at zero. A small array gets a list of zeros, and a large one a loop.
void rewrite_zeroing(Tree *tree);

// What desktop GLSL needs besides: a sampler1D or a sampler2DRect is read as a sampler2D.
void rewrite_samplers(Tree *tree);

// What some tools' shaders need besides: pow() of a negative float, to a whole number that is written out, is real.
void rewrite_powers(Tree *tree);

// What glslang needs besides.

// A variable that is an operand is read after the other operands, which may change it.
void rewrite_operands(Tree *tree);

// No global `const` has a value that glslang cannot work out.
void rewrite_constants(Tree *tree);

// What llvmpipe needs besides. These call functions in shaders/shadertoy/.

// A division by a zero that the compiler can see gives infinity, in smoothstep() too.
void rewrite_divisions(Tree *tree);

// A loop that is plainly endless is kept, so that it can be reported.
void rewrite_loops(Tree *tree);

// In the place of rewrite_zeroing(): every array gets a loop, which Mesa compiles faster than a list.
void rewrite_zeroing_by_loops(Tree *tree);
