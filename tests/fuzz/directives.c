// A shader's directives, with its first preset chosen.
#include "fuzz.h"

#include "base/controls_glsl.h"
#include "base/directives.h"

static bool fuzz(const char *text) {
    g_autoptr(Source) source = source_new();
    g_autoptr(Controls) controls = controls_new();
    source_add_text(source, "fuzz.glsl", text);
    if (!directives_read(source, controls, NULL, NULL)) return false;

    g_autoptr(GPtrArray) presets = g_ptr_array_new();
    if (controls->presets->len > 0) g_ptr_array_add(presets, ((Preset *)controls->presets->pdata[0])->name);
    g_autoptr(Choices) choices =
        choices_new(controls, &(ChoiceRequest){.presets = presets, .quality = QUALITY_UNCHOSEN});
    if (!choices) return false;
    g_autoptr(GString) written = g_string_new(NULL);
    controls_glsl_append(written, choices);
    choices_append_arguments(written, choices);
    return true;
}
