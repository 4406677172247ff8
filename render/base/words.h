// Numbers and names as users type them. Nothing here depends on the locale.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A finite decimal number within [min, max] and nothing else. The failure gives the text and the range.
bool parse_number(const char *text, double min, double max, double *number);
bool parse_integer(const char *text, int min, int max, int *integer);

// Appends the shortest text that reads back as exactly `number`.
void append_number(GString *text, double number);

// Appends `word` so that a shell reads it back as one word, quoting it only if it needs that.
void append_shell_word(GString *text, const char *word);

// How many letters must be added, dropped, replaced or swapped to turn one name into the other, in any case.
int edit_distance(const char *a, const char *b);

// Fails for a `name` that is not among `known` (strings). It offers one that is near, or else all, if few.
// `kind` says what they are, such as "preset".
bool fail_unknown(const char *kind, const char *name, const GPtrArray *known);
