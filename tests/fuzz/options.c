// A command line for the canyon, a word to a line, taken as far as it goes without touching a file.
#include "fuzz.h"

#include "cli/render/plan.h"

static bool fuzz(const char *text) {
    g_autofree char *lines = g_strconcat("canyon-render\n", text, NULL);
    g_auto(GStrv) words = g_strsplit(lines, "\n", -1);
    g_auto(Options) options = {0};
    if (!options_parse(&options, COMMAND_RENDER, words)) return false;
    g_ptr_array_set_size(options.operands, 0);
    g_autoptr(Job) job = job_open(&options);
    return job && render_plan_make(&(RenderPlan){0}, &options, job);
}
