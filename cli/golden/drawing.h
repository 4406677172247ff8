// Drawing golden cases in a worker process, which keeps its device open from one case to the next.
#pragma once

#include "comparison.h"

#include "cli/options.h"

typedef struct CaseDrawer CaseDrawer;

// Borrows the command line's options, for their device and timeout.
CaseDrawer *case_drawer_new(const Options *options);
void case_drawer_free(CaseDrawer *drawer);

// Opens the device now, so that its absence is not blamed on a case, and gives its renderer and driver.
bool case_drawer_open(CaseDrawer *drawer, Facts *device);

// Draws a case's `words`, whose paths are usable from the current folder. Fails if the case reads
// `golden_path`. It fails too if an st_assert() does, and then still gives the picture, which shows where.
bool case_draw(CaseDrawer *drawer, char **words, const char *golden_path, Picture *picture);

// Ends the worker. Fails if it does not end well.
bool case_drawer_finish(CaseDrawer *drawer);
