#include "scenes/shadertoy/glsl/tokens.h"

bool token_among(const Token *token, const char *list) {
    if (token->kind == TOKEN_END) return false;
    size_t length = strlen(token->text);
    for (const char *found = list; (found = strstr(found + 1, token->text));)
        if (found[-1] == ' ' && found[length] == ' ') return true;
    return false;
}

static bool in_word(char letter) { return g_ascii_isalnum(letter) || letter == '_'; }

static bool continues_number(const char *text, size_t length) {
    if (text[length] != '+' && text[length] != '-') return in_word(text[length]) || text[length] == '.';
    return g_ascii_tolower(text[length - 1]) == 'e' && g_ascii_tolower(text[1]) != 'x';
}

static size_t mark_length(const char *text) {
    if (text[1] == text[0] && strchr("<>", text[0])) return text[2] == '=' ? 3 : 2;
    bool doubled = text[1] == text[0] && strchr("+-&|^#", text[0]);
    return doubled || (text[1] == '=' && strchr("+-*/%<>=!&|^", text[0])) ? 2 : 1;
}

size_t token_scan(Token *token, const char *text, GStringChunk *strings) {
    size_t length = 1;
    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
        token->kind = TOKEN_NUMBER;
        while (continues_number(text, length)) length++;
    } else if (in_word(text[0])) {
        token->kind = TOKEN_WORD;
        while (in_word(text[length])) length++;
    } else if (text[0] & 0x80) {
        token->kind = TOKEN_STRAY;
        while (text[length] & 0x80) length++;
    } else {
        token->kind = strchr("+-*/%<>=!&|^~?:;,.()[]{}", text[0]) ? TOKEN_MARK : TOKEN_STRAY;
        length = mark_length(text);
    }
    if (length > LONGEST_TOKEN) token->kind = TOKEN_STRAY;
    token->text = g_string_chunk_insert_len(strings, text, (gssize)MIN(length, LONGEST_TOKEN + 1));
    return length;
}

// A backslash joins its line to the next anywhere, even inside a word or a comment. `line_ends` gets the
// place in the result where each of the original lines ends.
static char *join_lines(const GString *text, GArray *line_ends) {
    char *joined = g_malloc0(text->len + 1);
    size_t length = 0;
    for (size_t i = 0; i < text->len; i++) {
        if (text->str[i] == '\\' && text->str[i + 1] == '\n')
            i++;
        else
            joined[length++] = text->str[i];
        if (text->str[i] == '\n') g_array_append_val(line_ends, length);
    }
    return joined;
}

static const char *comment_end(const char *text) {
    while (*text && !(text[0] == '*' && text[1] == '/')) text++;
    return *text ? text + 2 : NULL;
}

GArray *tokenize(const Source *source, GStringChunk *strings) {
    g_autoptr(GArray) tokens = tokens_new();
    g_autoptr(GArray) line_ends = g_array_new(false, false, sizeof(size_t));
    g_autofree char *text = join_lines(source->text, line_ends);
    Token token = {.line = 1, .starts_line = true};
    for (const char *at = text; *at;) {
        while (token.line < (int)line_ends->len &&
               (size_t)(at - text) >= g_array_index(line_ends, size_t, token.line - 1))
            token.line++;
        if (at[0] == '/' && at[1] == '/') {
            at = strchrnul(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            token.follows_space = true;
            if (!(at = comment_end(at + 2))) {
                source_fail(source, token.line, "this comment is never closed");
                return NULL;
            }
        } else if (g_ascii_isspace(*at) || *at == '\v') {
            token.follows_space = true;
            token.starts_line |= *at++ == '\n';
        } else {
            at += token_scan(&token, at, strings);
            g_array_append_val(tokens, token);
            token = (Token){.line = token.line};
        }
    }
    token = (Token){.text = "", .line = token.line, .kind = TOKEN_END, .starts_line = true};
    g_array_append_val(tokens, token);
    return g_steal_pointer(&tokens);
}

const Token *past_group(const Token *open) {
    for (int depth = 0; open->kind != TOKEN_END;) {
        depth += is_mark(open, "([{") - is_mark(open, ")]}");
        open++;
        if (depth <= 0) break;
    }
    return open;
}
