// The parser: tokens in, a tree out. It refuses bad syntax, and leaves the rest of a shader's faults to the
// driver, whose messages name the same lines.
#pragma once

#include "glsl/tree.h"

// `supplied` declares what the host gives the shader, in a scope around it, so that the shader's own
// declaration of a name hides the one there. Both lists end in a TOKEN_END. NULL on a failure.
Tree *glsl_parse(Workspace *space, const Token *supplied, const Token *shader, bool is_desktop);

// For the preprocessor: works out the one to `most` whole-number expressions that `tokens` consist of.
// Returns false, with no failure pending, if they are anything else.
bool glsl_parse_numbers(const Token *tokens, int *numbers, int most);

// The value of arithmetic on plain numbers, such as "max(1., floor(720. / 7.))". NaN, with no failure pending, if
// the text is anything else.
double glsl_calculate(const char *text);
