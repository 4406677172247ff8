// Rendering one golden case, and holding it against its golden.
#pragma once

#include "manifest.h"
#include "verdict.h"

#include "base/failure.h"
#include "cli/options.h"

// What the cases of one run share.
typedef struct {
    const Options *options; // of the command line
    const char *folder;
    char *manifest_path;
    Device *device;     // opened for the first case that gets so far
    bool no_device;     // that failed, so no case can run
    GHashTable *inputs; // the canonical path of each file that a case has read
} Bench;

Bench bench_for(const Options *options, const char *folder);
void bench_clear(Bench *bench);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

// Adds a case's files to the inputs without rendering it, so that no golden is written over one of them.
void bench_survey(Bench *bench, const Case *golden_case);

// Renders a case's `words`, whose paths are usable from the current folder, and finds its tolerance. Fails if
// the case reads `golden_path`.
bool bench_render(Bench *bench, char **words, const char *golden_path, Picture *picture,
                  Tolerance *tolerance);

// In the order in which a reader wants them.
typedef enum { OUTCOME_BROKEN, OUTCOME_FAILED, OUTCOME_UPDATED, OUTCOME_PASSED, OUTCOME_COUNT } Outcome;

extern const char *const outcome_names[OUTCOME_COUNT];

typedef struct {
    const Case *golden_case;
    Outcome outcome;
    Status status;
    Verdict verdict;          // without a comparison, its figures say why there was none
    Picture expected, actual; // either may be empty
    double seconds;
} Trial;

// Also rewrites the golden, under --update. Whatever goes wrong is in the trial, and is not left pending,
// unless there is no device.
Trial trial_run(Bench *bench, const Case *golden_case);
void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

// The command that checks the case again, or accepts what it draws now; for NULL, that of the whole run.
char *bench_command(const Bench *bench, const Case *golden_case, bool accepting);
