#include "scenes/shadertoy/glsl/expression.h"

#include "scenes/shadertoy/glsl/arcs.h"

static const char PREFIXES[] = " + - ! ~ ++ -- ";

static void copy_piece(Cursor *cursor);

// G_MAXINT unless the index is just a counter.
static int bound_of(const Token *index, const GArray *counters) {
    for (guint i = counters->len; i-- > 0 && token_is(index + 1, "]");)
        if (token_is(index, g_array_index(counters, Counter, i).name))
            return g_array_index(counters, Counter, i).bound;
    return G_MAXINT;
}

// Drivers unroll a loop over an array only if they see its bare counter, so one that stays in range is spared.
static void copy_index(Cursor *cursor, const char *array) {
    const Token *index = cursor->next;
    if (at(cursor, "]") || (index->kind == TOKEN_NUMBER && token_is(index + 1, "]"))) {
        copy_until(cursor, "");
        return;
    }
    int bound = bound_of(index, cursor->counters);
    if (bound < G_MAXINT)
        emit(cursor, "%d <= %s.length() ? int(%s) : ", bound, array, spelling_of(cursor, index));
    emit(cursor, "clamp(int((");
    copy_expression(cursor, "");
    emit(cursor, ")), 0, %s.length() - 1)", array);
}

// Copies a variable with its members and indices. `path` is the same with each index 0, which has the same
// length and no side effects.
static void copy_path(Cursor *cursor) {
    g_autoptr(GString) path = g_string_new(spelling_of(cursor, cursor->next));
    copy(cursor);
    for (;;) {
        if (at(cursor, ".") && cursor->next[1].kind == TOKEN_WORD && !token_is(cursor->next + 2, "(")) {
            copy(cursor);
            g_string_append_printf(path, ".%s", spelling_of(cursor, cursor->next));
            copy(cursor);
        } else if (at(cursor, "[") && !token_is(past_group(cursor->next), "(")) {
            copy(cursor);
            copy_index(cursor, path->str);
            copy(cursor);
            g_string_append(path, "[0]");
        } else {
            return;
        }
    }
}

static bool at_boundary(const Cursor *cursor) { return at_end(cursor) || is_mark(cursor->next, ";)]}"); }

static const Token *previous(const Cursor *cursor) {
    return cursor->next - (cursor->next > token_at(cursor->tokens, 0));
}

// What stands after a "/".
static void copy_operand(Cursor *cursor) {
    while (token_among(cursor->next, PREFIXES)) copy(cursor);
    if (at_boundary(cursor)) return;
    do copy_piece(cursor);
    while (token_among(cursor->next, " ( [ . ++ -- ") ||
           (token_is(previous(cursor), ".") && cursor->next->kind == TOKEN_WORD));
}

// What stands after a "/=".
static void copy_assigned(Cursor *cursor) {
    for (int open_choices = 0; !at_boundary(cursor) && (open_choices > 0 || !is_mark(cursor->next, ",:"));) {
        open_choices += at(cursor, "?") - at(cursor, ":");
        copy_piece(cursor);
    }
}

static bool is_zero(const Token *token) {
    return token->kind == TOKEN_NUMBER && g_ascii_strtod(token->text, NULL) == 0;
}

// See divisor() in shaders/shadertoy/wrapper.glsl. Any number but zero can do without it, and 0. / 0. must, to
// stay NaN. What is no operand at all is left for the driver to complain of.
static bool guards_divisor(const Cursor *cursor) {
    const Token *operand = cursor->next + 1;
    if (cursor->in_constant || !token_among(cursor->next, " / /= ") || is_zero(previous(cursor)))
        return false;
    if (operand->kind == TOKEN_NUMBER) return at(cursor, "/=") || is_zero(operand);
    return operand->kind == TOKEN_WORD || token_is(operand, "(") || token_among(operand, PREFIXES);
}

static void copy_division(Cursor *cursor) {
    bool assigns = at(cursor, "/=");
    copy(cursor);
    emit(cursor, "divisor(");
    (assigns ? copy_assigned : copy_operand)(cursor);
    emit(cursor, ") ");
}

// The size in an array's constructor must be a constant, and so must a texture function's offset.
static bool holds_constant(const Cursor *cursor) {
    if (at(cursor, "[")) return token_is(past_group(cursor->next), "(");
    return g_str_has_prefix(previous(cursor)->text, "tex") &&
           g_str_has_suffix(previous(cursor)->text, "Offset");
}

void copy_bracketed(Cursor *cursor) {
    bool constant = holds_constant(cursor);
    copy(cursor);
    (constant ? copy_constant : copy_expression)(cursor, "");
    copy(cursor);
}

// Copies a token, or those that must be seen together.
static void copy_piece(Cursor *cursor) {
    const Token *token = cursor->next;
    bool is_name = token->kind == TOKEN_WORD && !token_is(previous(cursor), ".");
    if (guards_divisor(cursor)) {
        copy_division(cursor);
    } else if (is_mark(token, "([{")) {
        copy_bracketed(cursor);
    } else if (is_name && is_mark(token + 1, ".[")) {
        copy_path(cursor);
    } else if (!is_name || !fold_arc(cursor)) {
        copy(cursor);
    }
}

void copy_expression(Cursor *cursor, const char *stops) {
    while (!at_end(cursor) && !is_mark(cursor->next, stops) && !is_mark(cursor->next, ")]}"))
        copy_piece(cursor);
}

void copy_constant(Cursor *cursor, const char *stops) {
    bool was_in_constant = cursor->in_constant;
    cursor->in_constant = true;
    copy_expression(cursor, stops);
    cursor->in_constant = was_in_constant;
}
