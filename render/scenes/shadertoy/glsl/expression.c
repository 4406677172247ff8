#include "scenes/shadertoy/glsl/expression.h"

static bool needs_clamping(const Token *open, GPtrArray *counters) {
    const Token *index = open + 1, *after = past_group(open);
    if (token_is(after, "(")) return false; // an array's constructor
    return after != index + 2 || (index->kind == TOKEN_WORD && !g_ptr_array_find_with_equal_func(
                                                                   counters, index->text, g_str_equal, NULL));
}

// Copies a variable with its members and indices. `path` is the same with each index 0, which has the same
// length and no side effects.
static void copy_path(Cursor *cursor, GPtrArray *counters) {
    g_autoptr(GString) path = g_string_new(spelling_of(cursor, cursor->next));
    copy(cursor);
    for (;;) {
        if (at(cursor, ".") && cursor->next[1].kind == TOKEN_WORD && !token_is(cursor->next + 2, "(")) {
            copy(cursor);
            g_string_append_printf(path, ".%s", spelling_of(cursor, cursor->next));
            copy(cursor);
        } else if (at(cursor, "[")) {
            bool clamps = needs_clamping(cursor->next, counters);
            copy(cursor);
            if (clamps) emit(cursor, "clamp(int((");
            copy_expression(cursor, "", counters);
            if (clamps) emit(cursor, ")), 0, %s.length() - 1)", path->str);
            copy(cursor);
            g_string_append(path, "[0]");
        } else {
            return;
        }
    }
}

// How many tokens make `i` or `float(i)`, if the next ones are that, for a loop's counter, after a "/".
static int counter_divisor_length(const Cursor *cursor, GPtrArray *counters) {
    const Token *token = cursor->next;
    if (token == token_at(cursor->tokens, 0) || !token_among(token - 1, " / /= ")) return 0;
    bool converted =
        token_is(token, "float") && token_is(token + 1, "(") && past_group(token + 1) == token + 4;
    const Token *name = converted ? token + 2 : token;
    if (name->kind != TOKEN_WORD || token_among(name + 1, " . [ ( ++ -- ") ||
        !g_ptr_array_find_with_equal_func(counters, name->text, g_str_equal, NULL))
        return 0;
    return converted ? 4 : 1;
}

void copy_expression(Cursor *cursor, const char *stops, GPtrArray *counters) {
    for (int depth = 0; !at_end(cursor);) {
        if (depth == 0 && (is_mark(cursor->next, stops) || is_mark(cursor->next, ")]}"))) return;
        depth += is_mark(cursor->next, "([{") - is_mark(cursor->next, ")]}");
        bool is_member = cursor->next > token_at(cursor->tokens, 0) && token_is(cursor->next - 1, ".");
        int divisor_length = counter_divisor_length(cursor, counters);
        if (divisor_length > 0) {
            emit(cursor, "divisor(");
            while (divisor_length-- > 0) copy(cursor);
            emit(cursor, ") ");
        } else if (cursor->next->kind == TOKEN_WORD && !is_member && is_mark(cursor->next + 1, ".[")) {
            copy_path(cursor, counters);
        } else {
            copy(cursor);
        }
    }
}
