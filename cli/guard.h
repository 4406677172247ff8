// The start and end of the process, and a thread that removes its unfinished files when a signal stops it.
#pragma once

#include "base/failure.h"

#include <sys/types.h>

// Call before any other thread exists: they inherit its blocking of signals.
void guard_start(void);

// As fork(), which is safe only while no other thread runs. The child has no guard, and leaves the stopping
// signals to its parent.
pid_t guard_fork(void);

// Skips the driver's exit handlers, which take a twentieth of a still's time and would wait for a hung draw.
_Noreturn void guard_exit(Status status);
