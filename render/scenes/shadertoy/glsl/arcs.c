#include "scenes/shadertoy/glsl/arcs.h"

#include <math.h>

enum { DEEPEST_FOLD = 32 };

// Each read_ function gives NaN at the first thing that it cannot work out.
typedef struct {
    const Token *next;
    GHashTable *declared; // names that may no longer be the built-in functions
} Reader;

static float unchanged(float value) { return value; }
static float radians(float degrees) { return degrees * (float)(G_PI / 180); }

static const struct {
    const char *name;
    float (*apply)(float);
} functions[] = {
    {"float", unchanged}, {"abs", fabsf},       {"sqrt", sqrtf}, {"exp", expf},
    {"log", logf},        {"radians", radians}, {"sin", sinf},   {"cos", cosf},
    {"tan", tanf},        {"asin", asinf},      {"acos", acosf}, {"atan", atanf},
};

static float read_sum(Reader *reader, int depth);

static bool take(Reader *reader, const char *text) {
    bool found = token_is(reader->next, text);
    reader->next += found;
    return found;
}

// An integer has arithmetic of its own, so it is read only where it is converted at once.
static float read_number(Reader *reader) {
    const Token *token = reader->next++;
    if (strpbrk(token->text, ".eE") && !strpbrk(token->text, "xX"))
        return (float)g_ascii_strtod(token->text, NULL);
    bool alone = token_is(token - 1, "(") && token_is(token - 2, "float") && token_is(token + 1, ")");
    return alone ? (float)g_ascii_strtoull(token->text, NULL, 0) : NAN;
}

static float read_call(Reader *reader, int depth) {
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (!take(reader, functions[i].name)) continue;
        if (g_hash_table_contains(reader->declared, functions[i].name) || !take(reader, "(")) return NAN;
        float value = read_sum(reader, depth + 1);
        value = functions[i].apply == atanf && take(reader, ",") ? atan2f(value, read_sum(reader, depth + 1))
                                                                 : functions[i].apply(value);
        return take(reader, ")") ? value : NAN;
    }
    return NAN;
}

static float read_factor(Reader *reader, int depth) {
    if (depth > DEEPEST_FOLD) return NAN;
    if (reader->next->kind == TOKEN_NUMBER) return read_number(reader);
    if (take(reader, "-")) return -read_factor(reader, depth + 1);
    if (!take(reader, "(")) return read_call(reader, depth);
    float value = read_sum(reader, depth + 1);
    return take(reader, ")") ? value : NAN;
}

static float read_product(Reader *reader, int depth) {
    float value = read_factor(reader, depth);
    while (!isnan(value) && is_mark(reader->next, "*/"))
        value = token_is(reader->next++, "*") ? value * read_factor(reader, depth)
                                              : value / read_factor(reader, depth);
    return value;
}

static float read_sum(Reader *reader, int depth) {
    float value = read_product(reader, depth);
    while (!isnan(value) && is_mark(reader->next, "+-"))
        value = token_is(reader->next++, "+") ? value + read_product(reader, depth)
                                              : value - read_product(reader, depth);
    return value;
}

bool fold_arc(Cursor *cursor) {
    if (!token_among(cursor->next, " asin acos atan ")) return false;
    Reader reader = {cursor->next, cursor->declared};
    float value = read_call(&reader, 0);
    if (isnan(value)) return false;

    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    while (cursor->next < reader.next) skip(cursor);
    emit(cursor, "(%s) ", g_ascii_formatd(digits, sizeof digits, "%.9e", value));
    return true;
}
