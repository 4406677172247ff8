// The files that make up a shader, each read once, and a listing of their lines.
#pragma once

#include "base/tokens.h"

enum { LARGEST_SOURCE_BYTES = 4 << 20, DEEPEST_INCLUDE = 32 };

// The front end spells an author's `name` as "_uname" or, where it hides another, as "_u7_name".
#define RENAMED_PREFIX "_u"

typedef struct {
    const char *name;   // for messages; interned
    const char *path;   // what its includes are beside
    const char *folder; // the only one that it may include from; NULL for any
    bool builtin;       // so it includes nothing from disk
    size_t bytes;
    guint line_count;
    Origin *lines;
    GArray *tokens;
} SourceFile;

typedef struct Source {
    // The listing: the files that were added, with every file that they may include in place, whichever way
    // an #if goes. Hashes and //! directives are taken from it. Each line ends in "\n", however it was saved.
    GString *text;
    GArray *origins; // an Origin for each line of `text`
    GPtrArray *read; // the canonical path of each file that was read from disk

    GPtrArray *added;    // the SourceFiles that the preprocessor starts from, in order
    GPtrArray *files;    // those, and all that they include
    GHashTable *by_path; // the same, by canonical path
    GHashTable *listed;  // see listing.c
    GStringChunk *strings;

    const GPtrArray *include_folders; // borrowed, and set before a file is added; may be NULL
} Source;

Source *source_new(void);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

// Adds text of our own; `name` stands for its file in messages.
void source_add_text(Source *source, const char *name, const char *text);

// Adds a built-in file, named from shaders/, such as "film/develop.frag".
bool source_add_builtin(Source *source, const char *name);

// Adds a file from disk.
bool source_add_file(Source *source, const char *path);

// Adds text that came out of the file at `container`. It may include only what is in or under that file's
// folder, and built-in files.
bool source_add_confined(Source *source, const char *name, const char *text, const char *container);

// Whether any file that was added has a line.
bool source_has_text(const Source *source);

// How often `word` stands in its files, outside comments and whichever way an #if goes. `before` is the word that
// must precede it, or NULL.
int source_count(const Source *source, const char *before, const char *word);

// These append to `text` alone. The front end's results are made so, and borrow their origins' text.
void source_add_line(Source *source, const char *line, Origin origin);
void source_add_lines(Source *source, const Source *printed);

// The file that an #include names; `name` is the token after that word. It is looked for beside `includer`,
// then in the include folders, then in the built-in shaders/. If there is none, `complaint` gets the reason, to be freed, and no failure
// is pending: the branch may never be taken.
const SourceFile *source_include(const Source *source, const SourceFile *includer, const Token *name,
                                 char **complaint);

// `line` is one of `text`, from 1, and is clamped to it.
Origin source_origin(const Source *source, int line);

// Fails with "file:line: message" and, below it, the text of that line if it has any.
bool origin_fail(Origin origin, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define source_fail(source, line, ...) origin_fail(source_origin(source, line), __VA_ARGS__)
