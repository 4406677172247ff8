// Running one case: drawing it, and comparing it with its golden.
#pragma once

#include "suite.h"

#include "base/failure.h"

// In the order of the report: worst first.
typedef enum { OUTCOME_BROKEN, OUTCOME_FAILED, OUTCOME_UPDATED, OUTCOME_PASSED, OUTCOME_COUNT } Outcome;

extern const char *const outcome_names[OUTCOME_COUNT];

typedef struct {
    const Case *golden_case;
    Outcome outcome;
    Status status;
    Comparison comparison;    // if nothing was compared, its figures say why
    Picture expected, actual; // either may be empty
    bool stale;               // it passed, but its golden records other shaders or arguments
    double seconds;
} CaseResult;

// Under --update or --refresh it also rewrites the golden; for --update, find the suite's inputs first. Any
// failure goes into the result, and is not left pending, unless it is that the device cannot be opened.
CaseResult case_run(Suite *suite, const Case *golden_case);
void case_result_clear(CaseResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CaseResult, case_result_clear)
