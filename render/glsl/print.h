// The printer. Each line that it makes holds code from one line of the author's, and has that line as its
// origin, so a driver's line numbers lead back to the right file.
#pragma once

#include "glsl/tree.h"

// Both append to `glsl`, and fail if it grows too long.
bool glsl_print_tree(const Tree *tree, Source *glsl);
bool glsl_print_tokens(Workspace *space, const Token *tokens, Source *glsl);
