// Rendering one golden case, and holding it against its golden.
#pragma once

#include "drawing.h"
#include "manifest.h"

#include "base/failure.h"
#include "cli/options.h"

// What the cases of one run share.
typedef struct {
    const Options *options; // of the command line
    const char *folder;
    char *manifest_path;
    CaseDrawer *drawer;
    Facts device;       // its renderer and driver, once it is open
    GHashTable *inputs; // the canonical path of each file that a case reads; NULL until the survey
} Bench;

Bench bench_for(const Options *options, const char *folder);
void bench_clear(Bench *bench);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

// Fills `inputs` without drawing anything, unless that is done.
void bench_survey(Bench *bench, const GPtrArray *cases);

// The rule for a case's `words`: their own, or else the command line's.
bool bench_tolerance(const Bench *bench, char **words, Tolerance *tolerance);

// In the order in which a reader wants them.
typedef enum { OUTCOME_BROKEN, OUTCOME_FAILED, OUTCOME_UPDATED, OUTCOME_PASSED, OUTCOME_COUNT } Outcome;

extern const char *const outcome_names[OUTCOME_COUNT];

typedef struct {
    const Case *golden_case;
    Outcome outcome;
    Status status;
    Verdict verdict;          // without a comparison, its figures say why there was none
    Picture expected, actual; // either may be empty
    bool stale;               // it passed, but its golden records other shaders or arguments
    double seconds;
} Trial;

// Under --update, which needs the survey, and under --refresh, it also rewrites the golden. Whatever goes wrong
// is in the trial, and is not left pending.
Trial trial_run(Bench *bench, const Case *golden_case);
void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

// The command that checks the case again, or accepts what it draws now; for NULL, that of the whole run.
char *bench_command(const Bench *bench, const Case *golden_case, bool accepting);
