#include "scenes/shadertoy/shadertoy.h"

#include "base/directives.h"
#include "base/words.h"
#include "gpu/program.h"

typedef struct {
    Scene scene;
    Source *source;
    GLuint program;
} Shadertoy;

static const char HEADER[] = "#version 300 es\n"
                             "precision highp float; precision highp int;\n"
                             "uniform vec3 iResolution; uniform float iTime; uniform int iFrame;\n"
                             "uniform vec2 canyon_offset; out vec4 canyon_colour;\n"
                             "void mainImage(out vec4, vec2);\n"
                             "void main() {\n"
                             "    mainImage(canyon_colour, gl_FragCoord.xy + canyon_offset);\n"
                             "    canyon_colour.a = 1.0;\n"
                             "}\n";

static bool start(Scene *scene, Gpu *gpu, Size size G_GNUC_UNUSED) {
    Shadertoy *toy = (Shadertoy *)scene;
    g_autoptr(GString) header = g_string_new(HEADER);
    append_declarations(header, scene->controls);
    g_autoptr(Source) whole = source_new();
    source_add_text(whole, "header", header->str);
    g_string_append(whole->text, toy->source->text->str);
    g_array_append_vals(whole->origins, toy->source->origins->data, toy->source->origins->len);
    toy->program = program_compile(gpu, (Stages){.fragment = whole});
    return toy->program != 0;
}

static bool draw(Scene *scene, const Shot *shot, const Target *target) {
    GLuint program = ((Shadertoy *)scene)->program;
    uniform_parameters(program, scene->controls);
    uniform_vec3(program, "iResolution", (vec3s){{target->size.width, target->size.height, 1}});
    uniform_float(program, "iTime", rational_value(shot->time) + shot->delay);
    uniform_int(program, "iFrame", (int)frame_at(shot->time, shot->rate));
    uniform_vec2(program, "canyon_offset", shot->offset_x, shot->offset_y);
    target_fill(target, program);
    return true;
}

static void clear(Scene *scene) { source_free(((Shadertoy *)scene)->source); }

Scene *shadertoy_open(const SceneRequest *request, bool builtin) {
    static const SceneKind kind = {.start = start, .draw = draw, .clear = clear};
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(Shadertoy));
    Source *source = ((Shadertoy *)scene)->source = source_new();
    g_autofree char *builtin_name = g_strdup_printf("%s/%s.glsl", request->name, request->name);
    if (!(builtin ? source_add_builtin(source, builtin_name) : source_add_file(source, request->name)) ||
        !directives_read(source, scene->controls, NULL, NULL) ||
        !controls_choose(scene->controls, &request->choices))
        return NULL;
    g_autofree char *name = g_path_get_basename(request->name);
    append_shell_word(scene->arguments, name);
    g_checksum_update(scene->sources, (const guchar *)source->text->str, -1);
    for (guint i = 0; i < source->read->len; i++)
        g_ptr_array_add(scene->inputs, g_strdup(source->read->pdata[i]));
    return g_steal_pointer(&scene);
}
