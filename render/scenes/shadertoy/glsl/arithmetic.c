#include "scenes/shadertoy/glsl/arithmetic.h"

#include <stdint.h>

typedef struct {
    const Token *next, *end;
    GHashTable *constants;
    int depth;
    bool broken;
} Reader;

// Loosest first.
static const char *const operators[] = {" || ",    " && ",        " | ",     " ^ ",   " & ",
                                        " == != ", " < > <= >= ", " << >> ", " + - ", " * / % "};

static int32_t read_expression(Reader *reader, int loosest, bool matters);

// Wide enough never to overflow; the caller wraps the result.
static int64_t apply(const Token *mark, int64_t a, int64_t b) {
    bool doubled = mark->text[1] == mark->text[0], or_equal = mark->text[1] == '=';
    switch (mark->text[0]) {
    case '|': return doubled ? a || b : a | b;
    case '&': return doubled ? a && b : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return doubled ? a * (INT64_C(1) << (b & 31)) : a < b + or_equal;
    case '>': return doubled ? a >> (b & 31) : a + or_equal > b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b ? a / b : 0;
    default: return b ? a % b : 0;
    }
}

static int32_t read_operand(Reader *reader, bool matters) {
    if (reader->next == reader->end) return reader->broken = true;
    const Token *token = reader->next++;
    if (token->kind == TOKEN_NUMBER) {
        char *suffix;
        guint64 number = g_ascii_strtoull(token->text, &suffix, 0);
        reader->broken |= *suffix && g_ascii_strcasecmp(suffix, "u") != 0;
        return (int32_t)number;
    }
    if (token->kind == TOKEN_WORD) {
        void *value = NULL;
        reader->broken |=
            reader->constants && !g_hash_table_lookup_extended(reader->constants, token->text, NULL, &value);
        return GPOINTER_TO_INT(value);
    }
    if (token_is(token, "(")) {
        int32_t value = read_expression(reader, 0, matters);
        reader->broken |= reader->next == reader->end || !token_is(reader->next++, ")");
        return value;
    }
    if (!token_among(token, " + - ! ~ ")) return reader->broken = true;
    int64_t value = read_expression(reader, G_N_ELEMENTS(operators), matters);
    char mark = token->text[0];
    return (int32_t)(mark == '-' ? -value : mark == '!' ? !value : mark == '~' ? ~value : value);
}

static int tightness(const Token *token) {
    int level = G_N_ELEMENTS(operators) - 1;
    while (level >= 0 && !token_among(token, operators[level])) level--;
    return level;
}

// `matters` is false on the side of an && or || that is never looked at.
static int32_t read_expression(Reader *reader, int loosest, bool matters) {
    if (++reader->depth > DEEPEST_NESTING) return reader->broken = true;
    int32_t left = read_operand(reader, matters);
    while (!reader->broken && reader->next < reader->end && tightness(reader->next) >= loosest) {
        const Token *mark = reader->next++;
        bool decided = token_is(mark, left ? "||" : "&&");
        int32_t right = read_expression(reader, tightness(mark) + 1, matters && !decided);
        reader->broken |= matters && right == 0 && token_among(mark, " / % ");
        left = (int32_t)apply(mark, left, right);
    }
    reader->depth--;
    return left;
}

bool evaluate(const Token *tokens, size_t count, GHashTable *constants, int *value) {
    if (count == 0) return false;
    Reader reader = {.next = tokens, .end = tokens + count, .constants = constants};
    *value = read_expression(&reader, 0, true);
    return !reader.broken && reader.next == reader.end;
}
