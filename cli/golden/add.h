#pragma once

#include "cli/options.h"

// --check DIR --add NAME -- ARGUMENTS: renders the case, and only then writes its golden and its line.
bool golden_add(const Options *options);
