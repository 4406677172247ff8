// What the parts of a translation share. Declarations and statements hold each other, so they call each other.
#pragma once

#include "scenes/shadertoy/glsl/cursor.h"
#include "scenes/shadertoy/glsl/translate.h"

typedef struct {
    Cursor cursor;
    Translation *result;
    GHashTable *structs;     // those in scope, by name
    GPtrArray *scope;        // the same, in the order declared
    GPtrArray *all_structs;  // owned
    GHashTable *constants;   // the global `const int`s whose values we know
    GString *global_zeroing; // statements to run first
    Variable output;         // the first `out` global
    int main_line, main_image_line;
    int depth, invented_names;
} Translator;

// In declarations.c.
const Token *past_qualifiers(const Token *token);
bool starts_declaration(const Token *token);
void declaration(Translator *t, bool global);
void struct_free(void *item);

// Forgets the structs declared since `scope` had that length.
void leave_scope(Translator *t, guint outer_length);

// In statements.c.

// Goes one level deeper, unless that is too deep. The caller lowers `depth` again either way.
bool descend(Translator *t);

// The rest of a block whose "{" has been copied, up to its "}". Returns whether it ends by returning.
bool block_contents(Translator *t);
