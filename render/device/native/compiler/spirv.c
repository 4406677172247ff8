#include "device/native/compiler/spirv.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>
#include <string.h>

// Before it reads a line, glslang parses the built-in functions of every stage, which takes 80 ms for GLSL 4.50 and
// 30 ms for 4.00. The earlier one, with these extensions, serves nearly every shader.
static const char QUICK_VERSION[] = "#version 400\n"
                                    "#extension GL_ARB_shading_language_420pack : enable\n"
                                    "#extension GL_ARB_shading_language_packing : enable\n"
                                    "#extension GL_ARB_shader_image_load_store : enable\n";

static GBytes *link_and_generate(glslang_shader_t *shader, int messages, char **log) {
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    GBytes *spirv = NULL;
    if (glslang_program_link(program, messages)) {
        glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_FRAGMENT,
                                                    &(glslang_spv_options_t){.disable_optimizer = true});
        spirv = g_bytes_new(glslang_program_SPIRV_get_ptr(program),
                            glslang_program_SPIRV_get_size(program) * sizeof(unsigned));
    } else {
        *log = g_strdup(glslang_program_get_info_log(program));
    }
    glslang_program_delete(program);
    return spirv;
}

static GBytes *compile(const char *glsl, bool is_library, char **log) {
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_OPENGL,
        .client_version = GLSLANG_TARGET_OPENGL_450,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = glsl,
        .default_version = 450,
        .default_profile = GLSLANG_CORE_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | (is_library ? GLSLANG_MSG_KEEP_UNCALLED_BIT : 0),
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    GBytes *spirv = NULL;
    if (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input))
        spirv = link_and_generate(shader, input.messages, log);
    else
        *log = g_strdup(glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return spirv;
}

GBytes *spirv_compile(const char *glsl, bool is_library, char **log) {
    static gsize is_initialised;
    if (g_once_init_enter(&is_initialised))
        g_once_init_leave(&is_initialised, 1 + glslang_initialize_process());

    g_autofree char *quick = g_strconcat(QUICK_VERSION, strchrnul(glsl, '\n'), NULL), *quick_log = NULL;
    GBytes *spirv = compile(quick, is_library, &quick_log);
    return spirv ? spirv : compile(glsl, is_library, log);
}

char *spirv_print(GBytes *spirv) {
    size_t bytes;
    const uint32_t *words = g_bytes_get_data(spirv, &bytes);
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_0);
    spv_text text = NULL;
    spvBinaryToText(context, words, bytes / sizeof *words,
                    SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES, &text, NULL);
    char *copy = g_strdup(text ? text->str : "");
    spvTextDestroy(text);
    spvContextDestroy(context);
    return copy;
}
