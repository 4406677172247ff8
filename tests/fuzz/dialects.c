// Other tools' headers and directives, as if from an empty folder.
#include "fuzz.h"

#include "scenes/shader/dialects/dialects.h"

static bool fuzz(const char *text) {
    g_autoptr(Controls) controls = controls_new();
    g_autoptr(PassGraph) graph = graph_new((Media){0}, NULL);
    Arrangement file = {.path = "/nonexistent/fuzz.fs", .graph = graph, .controls = controls};
    source_add_text(graph_add_pass(graph, target_lettered('I'))->source, file.path, text);
    return dialect_arrange(&file);
}
