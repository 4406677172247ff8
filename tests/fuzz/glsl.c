// The preprocessor and the translation of a user's GLSL.
#include "fuzz.h"

#include "scenes/shadertoy/glsl/translate.h"

static bool fuzz(const char *text) {
    g_autoptr(Source) source = source_new();
    source_add_text(source, "fuzz.glsl", text);
    g_autoptr(Translation) translation = translate_shader(source);
    return translation != NULL;
}
