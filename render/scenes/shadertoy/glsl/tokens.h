// GLSL text as a list of tokens, without its comments.
#pragma once

#include "base/source.h"

#include <string.h>

enum { LONGEST_TOKEN = 1024, DEEPEST_NESTING = 1000 };

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_MARK,  // an operator or punctuation
    TOKEN_STRAY, // no part of GLSL, which is no fault in code that #if leaves out
} TokenKind;

typedef struct {
    const char *text; // lives in the GStringChunk that the tokens were made with
    int line;         // of the Source, from 1
    guint8 kind;
    bool starts_line, follows_space;
    bool spent; // it named a macro inside that macro's own expansion, so it never expands
} Token;

static inline bool token_is(const Token *token, const char *text) {
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

// Whether the token is one of these one-letter marks.
static inline bool is_mark(const Token *token, const char *marks) {
    return token->kind == TOKEN_MARK && !token->text[1] && strchr(marks, token->text[0]);
}

// Whether the token is one of `list`, in which each entry stands between spaces: " if else ".
bool token_among(const Token *token, const char *list);

// The token after the bracket that closes the one at `open`.
const Token *past_group(const Token *open);

static inline GArray *tokens_new(void) { return g_array_new(false, false, sizeof(Token)); }
static inline Token *token_at(const GArray *tokens, guint index) {
    return (Token *)(void *)tokens->data + index;
}

// The last token is a TOKEN_END. Fails for a comment that is never closed.
GArray *tokenize(const Source *source, GStringChunk *strings);

// Makes `token` the first token of `text`, and returns how many bytes that is.
size_t token_scan(Token *token, const char *text, GStringChunk *strings);
