// Shadertoy's JSON, as if from an empty folder.
#include "fuzz.h"

#include "scenes/shader/dialects/shadertoy_export.h"

static bool fuzz(const char *text) {
    g_autoptr(Controls) controls = controls_new();
    g_autoptr(PassGraph) graph = graph_new((Media){0}, NULL);
    return shadertoy_export_parse(text, &(SceneRequest){.name = "/nonexistent/fuzz.json"}, graph, controls);
}
