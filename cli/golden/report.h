// --report: junit.xml for a CI system, and index.html with its pictures for people.
#pragma once

#include "result.h"

typedef struct Report Report;

// Creates the folder, so that one that cannot be written is found before any rendering. Borrows the suite.
Report *report_open(const char *folder, const Suite *suite);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

// Writes the result's pictures at once, so that they need not stay in memory.
bool report_add(Report *report, const CaseResult *result);

// `summary` counts the outcomes; `strays` holds the paths of the PNGs that belong to no case.
bool report_finish(Report *report, const char *summary, const GPtrArray *strays);
