// Shadertoy's JSON: an API reply, the site's own export, or the export of a whole account.
#pragma once

#include "base/controls.h"
#include "scenes/shader/graph.h"

enum { LARGEST_EXPORT_BYTES = 32 << 20 };

// By its name, or else by its first character, with which no shader starts.
bool shadertoy_is_export(const char *path);

// Fills an empty graph, and `controls` from the directives in the code.
bool shadertoy_export_read(const SceneRequest *request, PassGraph *graph, Controls *controls);

// The same, for text that is the content of the request's file.
bool shadertoy_export_parse(const char *text, const SceneRequest *request, PassGraph *graph,
                            Controls *controls);
