// Every stage of the front end, on a user's GLSL.
#include "fuzz.h"

#include "glsl/translate.h"

static bool fuzz(const char *text) {
    g_autoptr(Source) source = source_new();
    source_add_text(source, "fuzz.glsl", text);
    g_autoptr(Translation) translation = translate_shader(source, PRODUCT_PICTURE);
    PrintOptions options = {"uniform float iTime;",
                            strlen(text) % 2 ? WORKAROUNDS_FOR_LLVMPIPE : WORKAROUNDS_FOR_GLSLANG, NULL};
    g_autoptr(Printout) printout = translation ? translation_print(translation, options) : NULL;
    return printout != NULL;
}
