// Shader text with its #includes in place, and the file and line that each of its lines came from.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LARGEST_SOURCE_BYTES = 4 << 20, DEEPEST_INCLUDE = 32 };

typedef struct {
    const char *file; // interned
    int line;         // from 1
} Origin;

typedef struct {
    GString *text;   // every line ends in "\n"
    GArray *origins; // an Origin for each line
    GPtrArray *read; // the canonical path of each file that was read from disk
    GHashTable *included;
} Source;

Source *source_new(void);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

// Appends text that includes nothing; `name` stands for its file in messages.
void source_add_text(Source *source, const char *name, const char *text);

// Appends a built-in file, named from shaders/, such as "film/develop.frag".
bool source_add_builtin(Source *source, const char *name);

// Appends a file from disk. An #include is looked for beside the file that has it, then in the built-in
// shaders/. A file that is already in the source is not added again.
bool source_add_file(Source *source, const char *path);

// `line` counts from 1, and is clamped to the source.
Origin source_origin(const Source *source, int line);
