// Drawing golden cases in a worker process, which keeps its devices open from one case to the next.
#pragma once

#include "comparison.h"

#include "cli/options.h"

typedef struct CaseDrawer CaseDrawer;

// Borrows the command line's options, for their device and timeout.
CaseDrawer *case_drawer_new(const Options *options);
void case_drawer_free(CaseDrawer *drawer);

// Draws a case's `words`, whose paths are usable from the current folder, on the device that suits the facts of
// its `golden`, which is NULL if it has none. Fails if the case reads `golden_path`. It fails too if an
// st_assert() does, and then still gives the picture, which shows where.
bool case_draw(CaseDrawer *drawer, char **words, const char *golden_path, const Facts *golden,
               Picture *picture);

// Whether the last case failed because its device cannot be opened, which is no fault of the case.
bool case_drawer_lacks_device(const CaseDrawer *drawer);

// Ends the worker. Fails if it does not end well.
bool case_drawer_finish(CaseDrawer *drawer);
