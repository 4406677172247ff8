#include "scenes/shader/shader.h"

#include "base/text_file.h"
#include "base/words.h"
#include "scenes/shader/channel_option.h"
#include "scenes/shader/dialects/dialects.h"
#include "scenes/shader/pass_files.h"
#include "scenes/shader/pass_program.h"

typedef struct {
    Scene scene;
    Device *device;
    PassGraph *graph;
    bool has_feedback;
    int asked_height;
    GPtrArray *buffer_programs; // in drawing order
    PassProgram *image_program;
    // The buffers hold this frame at this rate. Before frame 0 they are zero at any rate.
    int64_t frame;
    Rational rate;
} ShaderScene;

static void free_programs(ShaderScene *shader) {
    g_ptr_array_set_size(shader->buffer_programs, 0);
    g_clear_pointer(&shader->image_program, pass_program_free);
}

static bool start(Scene *scene, Device *device, Size size) {
    ShaderScene *shader = (ShaderScene *)scene;
    shader->device = device;
    shader->frame = -1;
    for (guint i = 0; i < shader->graph->passes->len; i++) {
        Pass *pass = shader->graph->passes->pdata[i];
        PassProgram *program = pass_program_new(pass, scene->choices, device);
        if (!program) {
            free_programs(shader);
            return false;
        }
        if (pass == shader->graph->image)
            shader->image_program = program;
        else
            g_ptr_array_add(shader->buffer_programs, program);
    }
    return graph_start(shader->graph, device, size);
}

static bool draw_pass(ShaderScene *shader, PassProgram *program, const Shot *shot, Texture *target) {
    PassDraw draw = {.shot = shot, .target = target, .asked_height = shader->asked_height};
    bool drawn = pass_program_draw(program, &draw);
    shader->scene.assertion_failed |= program->assertion_failed;
    return drawn;
}

static bool has_buffers(const ShaderScene *shader) { return shader->buffer_programs->len > 0; }

static int64_t wanted_frame(const Shot *shot) { return MAX(frame_at(shot->time, shot->rate), -1); }

// Whether stepping on from the frame that the buffers hold would reach the shot's.
static bool can_continue(const ShaderScene *shader, const Shot *shot) {
    bool same_rate =
        shader->rate.numerator == shot->rate.numerator && shader->rate.denominator == shot->rate.denominator;
    return shader->frame < 0 || (same_rate && shader->frame <= wanted_frame(shot));
}

static int64_t backlog(const Scene *scene, const Shot *shot) {
    const ShaderScene *shader = (const ShaderScene *)scene;
    if (!has_buffers(shader)) return 0;
    int64_t frames = wanted_frame(shot) - (can_continue(shader, shot) ? shader->frame : -1);
    return shader->has_feedback ? frames : MIN(frames, 1);
}

static void rewind_buffers(ShaderScene *shader) {
    graph_reset(shader->graph);
    shader->frame = -1;
}

static bool step(Scene *scene, const Shot *shot) {
    ShaderScene *shader = (ShaderScene *)scene;
    if (!can_continue(shader, shot)) rewind_buffers(shader);
    shader->frame = shader->has_feedback ? shader->frame + 1 : wanted_frame(shot);
    shader->rate = shot->rate;
    Shot whole_frame =
        scene_shot(scene, (Shot){.time = frame_time(shader->frame, shot->rate), .rate = shot->rate});
    for (guint i = 0; i < shader->buffer_programs->len; i++) {
        PassProgram *program = shader->buffer_programs->pdata[i];
        if (!draw_pass(shader, program, &whole_frame, program->pass->target->next)) {
            rewind_buffers(shader);
            return false;
        }
        target_swap(program->pass->target);
    }
    // A GPU would otherwise queue the whole replay, unseen by the progress bar and the timeout.
    if (backlog(scene, shot) > 0) device_finish(shader->device);
    return true;
}

static bool draw(Scene *scene, const Shot *shot, Texture *target) {
    ShaderScene *shader = (ShaderScene *)scene;
    if (!can_continue(shader, shot)) rewind_buffers(shader);
    while (backlog(scene, shot) > 0)
        if (!step(scene, shot)) return false;

    // Buffers exist only at whole frames, and the Image keeps in step with them.
    Shot in_step = *shot;
    if (has_buffers(shader)) {
        in_step.time = frame_time(frame_at(shot->time, shot->rate), shot->rate);
        in_step = scene_shot(scene, in_step);
    }
    if (shader->graph->image->translation->discards) texture_clear(target, (const float[]){0, 0, 0, 1});
    return draw_pass(shader, shader->image_program, &in_step, target);
}

static void clear(Scene *scene) {
    ShaderScene *shader = (ShaderScene *)scene;
    free_programs(shader);
    g_ptr_array_unref(shader->buffer_programs);
    graph_free(shader->graph);
}

static bool read_passes(Scene *scene, const char *name, bool builtin, PassGraph *graph) {
    g_autofree char *path = builtin ? g_strdup_printf("shaders/%s/%s.glsl", name, name) : g_strdup(name);
    const Dialect *dialect = builtin ? NULL : dialect_of_file(path);
    if (!dialect) return pass_files_read(path, builtin, graph, scene->controls);
    if (!dialect->read_passes(path, graph, scene->controls)) return false;
    char *resolved = path_real(path);
    if (resolved) g_ptr_array_add(scene->inputs, resolved);
    return true;
}

Scene *shader_open(const SceneRequest *request, bool builtin) {
    static const SceneKind kind = {
        .start = start, .backlog = backlog, .step = step, .draw = draw, .clear = clear};
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(ShaderScene));
    ShaderScene *shader = (ShaderScene *)scene;
    PassGraph *graph = shader->graph = graph_new();
    shader->buffer_programs = g_ptr_array_new_with_free_func((GDestroyNotify)pass_program_free);
    shader->asked_height = request->size.height;
    g_autofree char *name = g_path_get_basename(request->name);
    append_shell_word(scene->arguments, name);

    if (!read_passes(scene, request->name, builtin, graph)) return NULL;
    if (!channel_option_apply(graph, request->channels, scene->arguments)) return NULL;
    if (!graph_load(graph, scene)) return NULL;
    for (guint i = 0; i < graph->passes->len; i++)
        if (!pass_translate(graph->passes->pdata[i])) return NULL;
    for (guint i = 0; i < graph->passes->len; i++)
        if (!uniforms_declare_parameters(graph->passes->pdata[i], builtin, scene->controls)) return NULL;
    if (!(scene->choices = choices_new(scene->controls, &request->choices))) return NULL;
    shader->has_feedback = graph_has_feedback(graph);
    scene->bytes_per_pixel = graph_bytes_per_pixel(graph);
    scene->texture_bytes_per_pixel = MIN(scene->bytes_per_pixel, (double)texel_bytes(TEXELS_RGBA32F));
    return g_steal_pointer(&scene);
}
