// Shadertoy's JSON, as if from an empty folder.
#include "fuzz.h"

#include "scenes/shadertoy/export.h"

static bool fuzz(const char *text) {
    g_autoptr(Controls) controls = controls_new();
    Plan plan = {0};
    bool accepted = export_parse(text, "/nonexistent/fuzz.json", &plan, controls);
    plan_clear(&plan);
    return accepted;
}
