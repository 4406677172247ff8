// A thread that ends the process cleanly, leaving no unfinished files, on a signal or when a frame never
// finishes. A driver cannot be asked to stop a draw, so neither can wait for the main thread.
#pragma once

// Call before any other thread exists: they inherit its blocking of signals.
void guard_start(void);

// Exits with STATUS_SYSTEM, naming `what`, unless called again or released within `seconds`.
void guard_watch(double seconds, const char *what);
void guard_release(void);
