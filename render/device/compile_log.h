// Turning a driver's complaints into "file:line: message".
#pragma once

#include "base/source.h"

enum { COMPILE_LOG_BYTES = 1 << 16 };

// Fails with the first error in `log`, placed in the file it came from, and with that line of the source.
bool fail_to_compile(const Source *source, const char *log);
