// Shader text as a list of tokens, without its comments.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_TOKEN = 1024 };

// A line of a file.
typedef struct {
    const char *file; // interned
    int line;         // from 1
    const char *text; // lives as long as the Source that read it
} Origin;

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_MARK,         // an operator or punctuation
    TOKEN_FILE_NAME,    // what follows #include, with its quotes or angle brackets
    TOKEN_DIRECTIVE,    // a whole line that the preprocessor leaves for the driver
    TOKEN_OPEN_COMMENT, // one that is never closed
    TOKEN_STRAY,        // no part of GLSL, which is no fault in code that #if leaves out
} TokenKind;

typedef struct {
    const char *text;
    const Origin *origin;
    TokenKind kind;
    bool starts_line, follows_space;
    bool spent; // it named a macro inside that macro's own expansion, so it never expands
} Token;

static inline bool token_is(const Token *token, const char *text) {
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

// Whether the token is one of these one-letter marks.
static inline bool token_is_mark(const Token *token, const char *marks) {
    return token->kind == TOKEN_MARK && !token->text[1] && strchr(marks, token->text[0]);
}

static inline bool token_starts_directive(const Token *token) {
    return token->starts_line && token_is(token, "#");
}

// Whether `word` is in `list`, where each entry stands between spaces: " if else ".
bool word_among(const char *word, const char *list);

// Finds the kind and the length of the token that `text` starts with.
size_t token_measure(const char *text, TokenKind *kind);

static inline GArray *tokens_new(void) { return g_array_new(false, false, sizeof(Token)); }
static inline Token *tokens_first(const GArray *tokens) { return (Token *)(void *)tokens->data; }

// The tokens of `count` lines, at least one, and then a TOKEN_END. Their text is kept in `strings`.
GArray *tokens_from_lines(const Origin *lines, guint count, GStringChunk *strings);

// Whether a block comment is open after `line`, given whether one was before it.
bool ends_in_comment(const char *line, bool starts_in_comment);
