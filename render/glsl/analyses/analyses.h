// Stages that learn something of the tree and note it in its Symbols. A file for each.
#pragma once

#include "glsl/tree.h"

// Finds the loop counters that provably stay between 0 and a constant.
void analyse_counters(Tree *tree);

// Finds the functions and variables that the entry can reach.
void analyse_reach(Tree *tree);

// Refuses a shader that would overflow a compiler's stack, or keep it busy for hours. Needs the counters.
void analyse_weight(Tree *tree);
