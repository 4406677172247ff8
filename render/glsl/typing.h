// What an expression is, given what its children are.
#pragma once

#include "glsl/tree.h"

// Fills in the type of a new expression and whether it is constant, and counts what it writes. A call must
// have its type already. This never refuses anything: what is wrong has type_unknown, or passes for right.
void typing_deduce(Node *node);

// Makes `call`, whose text is a name, a call of the right function. `named` is what that name stands for.
// The author's functions add to the built-in ones, as in GLSL ES 1.00, and win where both fit.
void typing_resolve_call(Node *call, Symbol *named, bool is_desktop);

// The overload among `named` whose parameters have exactly these nodes' types, or NULL.
Symbol *typing_find_overload(Symbol *named, Node *const *arguments, int count);

// The overload that was declared before this one, or NULL.
Symbol *typing_next_overload(const Symbol *function);
