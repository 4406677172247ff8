// --watch: runs a command again whenever a file that it read, or looked for, is saved.
#pragma once

#include "options.h"

// Each run is a process of its own, so no error, crash or endless loop ends the watch, and none leaves memory behind.
// Returns only if the watch itself fails.
bool watch(const Options *options, bool (*command)(const Options *options));
