#include "base/tokens.h"

bool word_among(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *found = list; length > 0 && (found = strstr(found + 1, word));)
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

size_t token_measure(const char *text, TokenKind *kind) {
    size_t length = 1;
    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
        *kind = TOKEN_NUMBER;
        while (continues_number(text, length)) length++;
    } else if (in_word(text[0])) {
        *kind = TOKEN_WORD;
        while (in_word(text[length])) length++;
    } else if (text[0] & 0x80) {
        *kind = TOKEN_STRAY;
        while (text[length] & 0x80) length++;
    } else {
        *kind = strchr("+-*/%<>=!&|^~?:;,.()[]{}", text[0]) ? TOKEN_MARK : TOKEN_STRAY;
        length = mark_length(text);
    }
    if (length > LONGEST_TOKEN) *kind = TOKEN_STRAY;
    return length;
}

// 0 unless `text` starts with a file's name, and the tokens before it are those of an #include.
static size_t file_name_length(const char *text, const GArray *before) {
    if ((*text != '"' && *text != '<') || before->len < 2) return 0;
    const Token *hash = tokens_first(before) + before->len - 2;
    if (!token_starts_directive(hash) || !token_is(hash + 1, "include")) return 0;
    size_t inside = strcspn(text + 1, *text == '"' ? "\"\n" : ">\n");
    return inside > 0 && text[1 + inside] && text[1 + inside] != '\n' ? inside + 2 : 0;
}

// `#pragma include` is how some tools spell #include.
static void drop_pragma_before_include(GArray *tokens) {
    if (tokens->len < 3) return;
    const Token *hash = tokens_first(tokens) + tokens->len - 3;
    if (token_starts_directive(hash) && token_is(hash + 1, "pragma") && token_is(hash + 2, "include") &&
        !hash[1].starts_line && !hash[2].starts_line)
        g_array_remove_index(tokens, tokens->len - 2);
}

static const char *past_comment(const char *text) {
    while (*text && !(text[0] == '*' && text[1] == '/')) text++;
    return *text ? text + 2 : NULL;
}

// A backslash joins its line to the next anywhere, even inside a word or a comment. `ends` gets the place
// in the result where each line ends.
static char *join_lines(const Origin *lines, guint count, size_t *ends) {
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append(joined, lines[i].text);
        if (g_str_has_suffix(lines[i].text, "\\"))
            g_string_truncate(joined, joined->len - 1);
        else
            g_string_append_c(joined, '\n');
        ends[i] = joined->len;
    }
    return g_string_free(joined, false);
}

GArray *tokens_from_lines(const Origin *lines, guint count, GStringChunk *strings) {
    g_autofree size_t *ends = g_new0(size_t, count);
    g_autofree char *text = join_lines(lines, count, ends);
    GArray *tokens = tokens_new();
    Token token = {.origin = lines, .starts_line = true};
    for (const char *at = text; at && *at;) {
        while ((size_t)(at - text) >= ends[token.origin - lines]) token.origin++;
        if (at[0] == '/' && at[1] == '/') {
            at = strchrnul(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            token.follows_space = true;
            if ((at = past_comment(at + 2))) continue;
            token = (Token){"/*", token.origin, TOKEN_OPEN_COMMENT, .starts_line = true};
            g_array_append_val(tokens, token);
        } else if (g_ascii_isspace(*at) || *at == '\v') {
            token.follows_space = true;
            token.starts_line |= *at++ == '\n';
        } else {
            size_t length = token.starts_line ? 0 : file_name_length(at, tokens);
            token.kind = TOKEN_FILE_NAME;
            if (length == 0) length = token_measure(at, &token.kind);
            token.text = g_string_chunk_insert_len(strings, at, (gssize)MIN(length, LONGEST_TOKEN + 1));
            g_array_append_val(tokens, token);
            drop_pragma_before_include(tokens);
            token = (Token){.origin = token.origin};
            at += length;
        }
    }
    token = (Token){"", token.origin, TOKEN_END, .starts_line = true};
    return g_array_append_val(tokens, token);
}

bool ends_in_comment(const char *line, bool starts_in_comment) {
    bool open = starts_in_comment;
    for (; *line && (open || line[0] != '/' || line[1] != '/'); line++)
        if (line[0] == (open ? '*' : '/') && line[1] == (open ? '/' : '*')) {
            open = !open;
            line++;
        }
    return open;
}
