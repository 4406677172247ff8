// stages [--llvmpipe] [--after STAGE] FILE...: prints each shader as the front end has it after that stage, or
// after them all, for glslang or else for llvmpipe. The stages are listed in render/glsl/translate.c.
#include "base/failure.h"
#include "glsl/translate.h"

#include <stdio.h>

static bool print_shader(const char *path, PrintOptions options) {
    g_autoptr(Source) source = source_new();
    g_autoptr(Translation) translation =
        source_add_file(source, path) ? translate_shader(source, (TranslateOptions){0}) : NULL;
    g_autoptr(Printout) printout = translation ? translation_print(translation, options) : NULL;
    return printout && printf("// %s\n%s", path, printout->glsl->text->str) > 0;
}

int main(int count, char **arguments) {
    PrintOptions options = {
        .supplied =
            "#include \"shadertoy/uniforms.glsl\"\nuniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;",
        .workarounds = WORKAROUNDS_FOR_GLSLANG};
    Status status = STATUS_OK;
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--llvmpipe") == 0)
            options.workarounds = WORKAROUNDS_FOR_LLVMPIPE;
        else if (strcmp(arguments[i], "--after") == 0)
            options.last_stage = arguments[++i];
        else if (!print_shader(arguments[i], options))
            status = failure_report();
    }
    return (int)status;
}
