// Shader text with its #includes in place, and the file and line that each of its lines came from.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LARGEST_SOURCE_BYTES = 4 << 20, DEEPEST_INCLUDE = 32 };

// What a rewritten source has before each name that its author chose.
#define RENAMED_PREFIX "_u"

typedef struct {
    const char *file; // interned
    int line;         // from 1
} Origin;

typedef struct Source {
    GString *text;   // every line ends in "\n", however it was saved
    GArray *origins; // an Origin for each line
    GPtrArray *read; // the canonical path of each file that was read from disk
    GHashTable *included;
    // If set, this text is a rewriting of that source (not owned), and its #line numbers refer to that one.
    const struct Source *original;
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

// Appends text that came out of the file at `container`. It may include only what is in or under that
// file's folder, and built-in files.
bool source_add_confined(Source *source, const char *name, const char *text, const char *container);

// `line` counts from 1, and is clamped to the source.
Origin source_origin(const Source *source, int line);

// Fails with "file:line: message" and, below it, the text of that line.
bool source_fail(const Source *source, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Whether a block comment is open after `line`, given whether one was before it.
bool ends_in_comment(const char *line, bool starts_in_comment);
