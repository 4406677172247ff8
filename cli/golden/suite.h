// A golden folder, and what its cases share during one run.
#pragma once

#include "drawing.h"
#include "manifest.h"

typedef struct {
    const Options *options; // of the command line
    const char *folder;
    char *manifest_path;
    CaseDrawer *drawer;
    GHashTable *inputs; // the canonical path of each file that a case reads; NULL until they are found
} Suite;

Suite suite_for(const Options *options, const char *folder);
void suite_clear(Suite *suite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

// Fills `inputs`, without drawing anything. A second call does nothing.
void suite_find_inputs(Suite *suite, const GPtrArray *cases);

// The rule for a case's `words`: their own, or else the command line's.
bool suite_tolerance(const Suite *suite, char **words, Tolerance *tolerance);

// The command that checks a case again or, if `accepting`, updates its golden. NULL means all of this run's cases.
char *suite_command(const Suite *suite, const Case *golden_case, bool accepting);
