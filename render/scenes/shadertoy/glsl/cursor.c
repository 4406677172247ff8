#include "scenes/shadertoy/glsl/cursor.h"

#include "scenes/shadertoy/glsl/names.h"
#include "scenes/shadertoy/glsl/preprocess.h"

static void drop_precision(GArray *tokens) {
    guint kept = 0;
    for (const Token *token = token_at(tokens, 0); token < token_at(tokens, tokens->len); token++) {
        if (token_is(token, "precision") && token_among(token + 1, " lowp mediump highp ") &&
            token[2].kind == TOKEN_WORD && token_is(token + 3, ";"))
            token += 3;
        else if (!token_among(token, " lowp mediump highp "))
            *token_at(tokens, kept++) = *token;
    }
    g_array_set_size(tokens, kept);
}

// After this, every bracket is known to have its partner.
static bool check_shape(const Source *source, const Token *token) {
    struct {
        const Token *bracket;
        int chain;
    } open[DEEPEST_NESTING + 1] = {{0}};
    int depth = 0;
    for (int chain = 0; token->kind != TOKEN_END; token++) {
        if (strlen(token->text) > LONGEST_TOKEN)
            return source_fail(source, token->line, "a word has over %d letters", LONGEST_TOKEN);
        if (token->kind == TOKEN_STRAY)
            return source_fail(source, token->line, "'%s' has no meaning in GLSL", token->text);
        if (++chain > LONGEST_CHAIN_TOKENS)
            return source_fail(source, token->line, "an expression has over %d tokens in one chain",
                               LONGEST_CHAIN_TOKENS);
        if (is_mark(token, "([{")) {
            if (depth == DEEPEST_NESTING)
                return source_fail(source, token->line, "brackets nest over %d deep", DEEPEST_NESTING);
            open[++depth].bracket = token;
            open[depth].chain = chain;
        } else if (is_mark(token, ")]}")) {
            if (depth == 0) return source_fail(source, token->line, "this '%s' closes nothing", token->text);
            char opener = open[depth].bracket->text[0];
            if (opener != strchr(")(][}{", token->text[0])[1])
                return source_fail(source, opener == '{' ? token->line : open[depth].bracket->line,
                                   "a '%c' is closed by a '%s'", opener, token->text);
            chain = open[depth--].chain;
        }
        if (is_mark(token, ",;}")) chain = open[depth].chain;
    }
    return depth == 0 || source_fail(source, open[depth].bracket->line, "this '%s' is never closed",
                                     open[depth].bracket->text);
}

bool cursor_open(Cursor *cursor, const Source *source, GString *out) {
    *cursor = (Cursor){
        .source = source,
        .strings = g_string_chunk_new(1 << 14),
        .declared = g_hash_table_new(g_str_hash, g_str_equal),
        .spellings = g_hash_table_new(g_str_hash, g_str_equal),
        .counters = g_array_new(false, false, sizeof(Counter)),
        .out = out,
        .line = 1,
    };
    if (!(cursor->tokens = preprocess(source, cursor->strings, &cursor->version))) return false;
    drop_precision(cursor->tokens);
    cursor->next = token_at(cursor->tokens, 0);
    return check_shape(source, cursor->next);
}

void cursor_clear(Cursor *cursor) {
    g_string_chunk_free(cursor->strings);
    g_hash_table_unref(cursor->declared);
    g_hash_table_unref(cursor->spellings);
    g_array_unref(cursor->counters);
    if (cursor->tokens) g_array_unref(cursor->tokens);
}

void cursor_refuse(Cursor *cursor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!cursor->failed) source_fail(cursor->source, cursor->next->line, "%s", message);
    cursor->failed = true;
    cursor->next = token_at(cursor->tokens, cursor->tokens->len - 1);
}

const char *spelling_of(Cursor *cursor, const Token *token) {
    if (token->kind != TOKEN_WORD) return token->text;
    const char *spelling = g_hash_table_lookup(cursor->spellings, token->text);
    if (spelling) return spelling;
    spelling =
        spell(token, cursor->version, g_hash_table_contains(cursor->declared, token->text), cursor->strings);
    g_hash_table_insert(cursor->spellings, (char *)token->text, (char *)spelling);
    return spelling;
}

void note_declared(Cursor *cursor, const Token *name) {
    if (g_hash_table_add(cursor->declared, (char *)name->text))
        g_hash_table_remove(cursor->spellings, name->text);
}

void check_length(Cursor *cursor, const GString *glsl) {
    if (glsl->len > LARGEST_EXPANSION_BYTES)
        cursor_refuse(cursor, "the shader expands to over %d MiB", LARGEST_EXPANSION_BYTES >> 20);
}

void emit(Cursor *cursor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(cursor->out, format, arguments);
    va_end(arguments);
    check_length(cursor, cursor->out);
}

void skip(Cursor *cursor) {
    for (; cursor->line < cursor->next->line; cursor->line++) g_string_append_c(cursor->out, '\n');
    if (!at_end(cursor)) cursor->next++;
}

void copy(Cursor *cursor) {
    const char *spelling = spelling_of(cursor, cursor->next);
    if (cursor->in_constant && at(cursor, "smoothstep") &&
        !g_hash_table_contains(cursor->declared, "smoothstep"))
        spelling = "smoothstep";
    skip(cursor);
    g_string_append(cursor->out, spelling);
    g_string_append_c(cursor->out, ' ');
}

bool copy_if(Cursor *cursor, const char *text) {
    if (!at(cursor, text)) return false;
    copy(cursor);
    return true;
}

void copy_group(Cursor *cursor) {
    for (const Token *end = past_group(cursor->next); cursor->next < end;) copy(cursor);
}

void copy_until(Cursor *cursor, const char *stops) {
    while (!at_end(cursor) && !is_mark(cursor->next, stops) && !is_mark(cursor->next, ")]}"))
        copy_group(cursor);
}
