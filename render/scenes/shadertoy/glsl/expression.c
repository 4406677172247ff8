#include "scenes/shadertoy/glsl/expression.h"

#include <math.h>
#include <string.h>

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

// A browser works out an arc function of a number exactly, where drivers use a rough polynomial. Returns
// whether the next tokens were one, and have been replaced by its value.
static bool fold_arc(Cursor *cursor) {
    const Token *name = cursor->next;
    if (!token_among(name, " asin acos atan ") || !token_is(name + 1, "(") ||
        g_hash_table_contains(cursor->declared, name->text))
        return false;
    bool negative = token_is(name + 2, "-");
    const Token *number = name + 2 + negative;
    if (number->kind != TOKEN_NUMBER || !strchr(number->text, '.') || !token_is(number + 1, ")"))
        return false;
    double argument = (float)g_ascii_strtod(number->text, NULL) * (negative ? -1 : 1);
    double value = token_is(name, "asin")   ? asin(argument)
                   : token_is(name, "acos") ? acos(argument)
                                            : atan(argument);
    if (isnan(value)) return false;

    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    while (cursor->next <= number + 1) skip(cursor);
    emit(cursor, "(%s) ", g_ascii_formatd(digits, sizeof digits, "%.9e", value));
    return true;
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
        } else if (is_member || !fold_arc(cursor)) {
            copy(cursor);
        }
    }
}
