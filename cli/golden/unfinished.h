// The report of a check that has no results. It replaces the last run's, which CI would take for this one's.
#pragma once

#include <stdbool.h>

// Call as a check starts, in case it is killed. Creates the folder.
bool report_unfinished(const char *folder);

// Call when a failure ends a check early. The report names it, and it stays pending. Returns false.
bool report_failure(const char *folder);
