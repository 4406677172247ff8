// Writes a Source's listing. It is never compiled, but stored jobs hold its hash, so its form is fixed.
#pragma once

#include "base/source.h"

// Appends the lines of `file`, and of all that it may include. Fails only if that is too much.
bool listing_add(Source *source, const SourceFile *file);

// Fails, naming the file that tipped it over, if `bytes` are more than a shader may have.
bool listing_has_room(size_t bytes, const char *name);
