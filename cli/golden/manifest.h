// A golden folder's list of cases: on each line a name, then the arguments that a user would type.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define MANIFEST_NAME "manifest.txt"

enum { LARGEST_MANIFEST_BYTES = 4 << 20, LONGEST_CASE_NAME = 200 };

typedef struct {
    int line;
    char **words; // the name, then the arguments
} Case;

static inline const char *case_name(const Case *golden_case) { return golden_case->words[0]; }

// The path of the case's PNG in `folder`.
char *case_golden_path(const Case *golden_case, const char *folder);

// An array of Case, which may be empty. `path` names the text in messages.
GPtrArray *manifest_parse(const char *path, const char *text);

// The file's text; the caller frees it.
char *manifest_read(const char *path);

// Adds a line for a case to a manifest's `text`, or starts one if that is empty. Fails if the new text
// is not a valid manifest.
bool manifest_append(const char *path, GString *text, char **words);
