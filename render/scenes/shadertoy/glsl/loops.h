// What can be told of a loop from its tokens.
#pragma once

#include "scenes/shadertoy/glsl/tokens.h"

// A loop's counter, which runs from zero or more to below `bound`. That is G_MAXINT if it is not known.
typedef struct {
    const char *name;
    int bound;
} Counter;

// The ";" that ends a clause of a loop's head, or else the bracket that ends the head.
const Token *end_of_clause(const Token *token);

// `declaration` is the first thing in the brackets of a `for`. `constants` are as for evaluate().
Counter loop_counter(const Token *declaration, GHashTable *constants);

// Whether nothing between `first` and `end` assigns to a name in the clause at `condition`. Such a loop ends
// by a jump or through a call, or never.
bool loop_may_be_stuck(const Token *condition, const Token *first, const Token *end);
