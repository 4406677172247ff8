// Every stage of the front end, on a user's GLSL.
#include "fuzz.h"

#include "glsl/translate.h"

static bool fuzz(const char *text) {
    g_autoptr(Source) source = source_new();
    source_add_text(source, "fuzz.glsl", text);
    g_autoptr(Translation) translation = translate_shader(source, (TranslateOptions){0});
    PrintOptions options = {.supplied = "uniform float iTime;",
                            .workarounds =
                                strlen(text) % 2 ? WORKAROUNDS_FOR_LLVMPIPE : WORKAROUNDS_FOR_GLSLANG};
    g_autoptr(Printout) printout = translation ? translation_print(translation, options) : NULL;
    return printout != NULL;
}
