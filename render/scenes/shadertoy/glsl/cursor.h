// Steps through a shader's tokens, copying them to the translated text.
#pragma once

#include "scenes/shadertoy/glsl/loops.h"
#include "scenes/shadertoy/glsl/tokens.h"

// Drivers recurse once for each operator of a chain such as a + b + c.
enum { LONGEST_CHAIN_TOKENS = 8000 };

typedef struct {
    const Source *source;
    GStringChunk *strings;
    GArray *tokens;
    const Token *next; // stays at the TOKEN_END once there, and jumps to it on a failure
    int version;
    GHashTable *declared;  // every name declared so far, in any scope
    GHashTable *spellings; // of the words met so far
    GArray *counters;      // of the enclosing loops, outermost first
    GString *out;
    int line;         // the one that `out` has reached
    bool in_constant; // where no function of ours may stand in for a built-in one
    bool failed;
} Cursor;

// Preprocesses `source`, and drops all talk of precision. Clear the cursor even if this fails.
bool cursor_open(Cursor *cursor, const Source *source, GString *out);
void cursor_clear(Cursor *cursor);

// Fails at the next token's line.
void cursor_refuse(Cursor *cursor, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline bool at(const Cursor *cursor, const char *text) { return token_is(cursor->next, text); }
static inline bool at_end(const Cursor *cursor) { return cursor->next->kind == TOKEN_END; }

const char *spelling_of(Cursor *cursor, const Token *token);
void note_declared(Cursor *cursor, const Token *name);

// Refuses the shader if what we have made of it is too long.
void check_length(Cursor *cursor, const GString *glsl);

// Writes text of our own.
void emit(Cursor *cursor, const char *format, ...) G_GNUC_PRINTF(2, 3);

void skip(Cursor *cursor);
void copy(Cursor *cursor);
bool copy_if(Cursor *cursor, const char *text);

// Copies a token or, if it opens a bracket, all up to the closing one.
void copy_group(Cursor *cursor);

// Copies up to one of the marks in `stops`, or to a bracket that closes an outer one.
void copy_until(Cursor *cursor, const char *stops);
