// Shadertoy's JSON: an API reply, the site's own export, or the export of a whole account.
#pragma once

#include "base/controls.h"
#include "scenes/shadertoy/plan.h"

enum { LARGEST_EXPORT_BYTES = 32 << 20 };

// By its name, or else by its first mark, with which no shader starts.
bool is_export(const char *path);

// Fills an empty plan, and `controls` from the directives in the code.
bool export_read(const char *path, Plan *plan, Controls *controls);

// The same, for text that is the content of the file at `path`.
bool export_parse(const char *text, const char *path, Plan *plan, Controls *controls);
