// The half of the preprocessor that defines and expands macros, as C does.
#pragma once

#include "glsl/workspace.h"

typedef struct Macros Macros;

Macros *macros_new(Workspace *space);
void macros_free(Macros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Macros, macros_free)

// `name` and the tokens after it, up to a TOKEN_END, are those of a #define. They must outlive `macros`.
void macros_define(Macros *macros, const Token *name);
void macros_define_number(Macros *macros, const char *name, int number);
void macros_undefine(Macros *macros, const char *name);
bool macros_have(const Macros *macros, const char *name);

// Expands all that `read` gives before a TOKEN_END. It may define macros as it goes. Like the next
// function, returns tokens that end in a TOKEN_END, each on the line where it or its macro was used.
GArray *macros_expand(Macros *macros, Token (*read)(void *context), void *context);

// Expands the rest of a directive, up to a TOKEN_END. `defined` is an operator there, and a name that is no
// macro counts as 0.
GArray *macros_expand_operand(Macros *macros, const Token *first);
