#include "scenes/shadertoy/glsl/loops.h"

#include "scenes/shadertoy/glsl/arithmetic.h"

const Token *end_of_clause(const Token *token) {
    while (token->kind != TOKEN_END && !is_mark(token, ";)]}")) token = past_group(token);
    return token;
}

static int value_or(int fallback, const Token *first, GHashTable *constants) {
    int value;
    return evaluate(first, end_of_clause(first) - first, constants, &value) ? value : fallback;
}

Counter loop_counter(const Token *declaration, GHashTable *constants) {
    const Token *name = declaration + 1, *semicolon = end_of_clause(declaration);
    bool counts_up =
        token_is(declaration, "int") && token_is(semicolon, ";") &&
        (name + 1 == semicolon || (token_is(name + 1, "=") && value_or(-1, name + 2, constants) >= 0)) &&
        token_is(semicolon + 1, name->text) && token_is(semicolon + 2, "<");
    return (Counter){name->text, counts_up ? value_or(G_MAXINT, semicolon + 3, constants) : G_MAXINT};
}

static bool is_assigned(const Token *name) {
    const Token *after = name + 1;
    while (is_mark(after, ".[")) after = token_is(after, "[") ? past_group(after) : past_group(after + 1);
    return token_among(name - 1, " ++ -- ") ||
           token_among(after, " ++ -- = += -= *= /= %= <<= >>= &= |= ^= ");
}

bool loop_may_be_stuck(const Token *condition, const Token *first, const Token *end) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Token *last = end_of_clause(condition); condition < last; condition++)
        if (condition->kind == TOKEN_WORD && !token_is(condition - 1, "."))
            g_hash_table_add(names, (char *)condition->text);
    for (const Token *token = first; token < end; token++)
        if (!token_is(token - 1, ".") && g_hash_table_contains(names, token->text) && is_assigned(token))
            return false;
    return true;
}
