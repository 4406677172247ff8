#include "scenes/shader/shader.h"

#include "base/failure.h"
#include "base/words.h"
#include "scenes/shader/channel_option.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/dialects/dialects.h"
#include "scenes/shader/missing.h"
#include "scenes/shader/pass_files.h"
#include "scenes/shader/sound_pass.h"

typedef struct {
    Scene scene;
    Device *device;
    PassGraph *graph;
    bool has_feedback;
    GPtrArray *buffer_programs; // in drawing order
    PassProgram *image_program, *sound_program;
    bool wants_sound;
    SceneRequest request; // borrows its strings
    // The buffers hold this frame at this rate. Before frame 0 they are zero at any rate.
    int64_t frame;
    Rational rate;
} ShaderScene;

static void free_programs(ShaderScene *shader) {
    g_ptr_array_set_size(shader->buffer_programs, 0);
    g_clear_pointer(&shader->image_program, pass_program_free);
    g_clear_pointer(&shader->sound_program, pass_program_free);
}

static bool start(Scene *scene, Device *device, Size size) {
    ShaderScene *shader = (ShaderScene *)scene;
    shader->device = device;
    shader->frame = -1;
    for (guint i = 0; i < shader->graph->passes->len; i++) {
        Pass *pass = shader->graph->passes->pdata[i];
        PassProgram *program = pass_program_new(pass, scene, device);
        if (!program) {
            free_programs(shader);
            return false;
        }
        if (pass == shader->graph->image)
            shader->image_program = program;
        else
            g_ptr_array_add(shader->buffer_programs, program);
    }
    PassGraph *sound = shader->wants_sound ? shader->graph->sound : NULL;
    if (sound && !(shader->sound_program = pass_program_new(sound->passes->pdata[0], scene, device))) {
        free_programs(shader);
        return false;
    }
    return graph_start(shader->graph, device, size) && (!sound || graph_start(sound, device, (Size){1, 1}));
}

static bool draw_pass(ShaderScene *shader, PassProgram *program, const Shot *shot, Texture *target) {
    PassDraw draw = {.shot = shot, .target = target, .asked_height = shader->request.size.height};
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
    if (shader->graph->image->translation->discards)
        texture_clear(target, (const float[]){0, 0, 0, !scene->keeps_alpha});
    return draw_pass(shader, shader->image_program, &in_step, target);
}

static void clear(Scene *scene) {
    ShaderScene *shader = (ShaderScene *)scene;
    free_programs(shader);
    g_ptr_array_unref(shader->buffer_programs);
    graph_free(shader->graph);
}

static bool translate_passes(const PassGraph *graph) {
    for (guint i = 0; i < graph->passes->len; i++)
        if (!pass_translate(graph->passes->pdata[i])) return false;
    return true;
}

static bool open_sound(Scene *scene, GChecksum *sum) {
    ShaderScene *shader = (ShaderScene *)scene;
    PassGraph *graph = shader->graph->sound;
    graph->media.sum = sum;
    shader->wants_sound = true;
    return translate_passes(graph) && missing_media_settle(graph, scene->choices, &shader->request) &&
           graph_load(graph);
}

static bool draw_sound(Scene *scene, double seconds, Sound *sound) {
    return sound_pass_draw(((ShaderScene *)scene)->sound_program, scene, seconds, sound);
}

static bool read_passes(Scene *scene, const SceneRequest *request, bool builtin, PassGraph *graph) {
    const char *name = request->name;
    g_autofree char *path = builtin ? g_strdup_printf("shaders/%s/%s.glsl", name, name) : g_strdup(name);
    const Dialect *dialect = builtin ? NULL : dialect_of_file(path);
    if (request->shader_id && dialect != &dialect_shadertoy)
        return fail(STATUS_BAD_INPUT, "--shader: %s is not a Shadertoy export", name);
    if (!dialect) return pass_files_read(path, builtin, graph, scene->controls);
    media_note_input(&graph->media, path);
    return dialect->read_passes(request, graph, scene->controls);
}

// The last pass that has a sound file gives the track, and the longest file that plays gives the duration.
static void take_from_media(Scene *scene, const PassGraph *graph, Rational rate) {
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *pass = graph->passes->pdata[i];
        for (int number = MOST_CHANNELS - 1; number >= 0; number--) {
            const Channel *channel = &pass->channels[number];
            if (channel->kind == &channel_audio) scene->song = channel->text;
            if (channel->kind && channel->kind->duration)
                scene_note_length(scene, channel->kind->duration(channel, rate));
        }
    }
}

static bool prepare(ShaderScene *shader, const SceneRequest *request, bool builtin) {
    Scene *scene = &shader->scene;
    PassGraph *graph = shader->graph;
    if (!read_passes(scene, request, builtin, graph)) return false;
    scene->hears_audio = audio_option_apply(graph, request->audio, scene->arguments);
    if (!channel_option_apply(graph, request->channels, scene->arguments)) return false;
    if (!translate_passes(graph)) return false;
    for (guint i = 0; i < graph->passes->len; i++)
        if (!uniforms_declare_parameters(graph->passes->pdata[i], builtin, scene->controls)) return false;
    if (!(scene->choices = choices_new(scene->controls, &request->choices))) return false;
    if (!builtin) graph_describe(graph, scene->description);
    if (graph->sound) graph_describe(graph->sound, scene->description);
    if (request->only_describes) return true;

    if (!missing_media_settle(graph, scene->choices, request) || !graph_load(graph)) return false;
    take_from_media(scene, graph, request->rate);
    scene->has_sound_pass = graph->sound != NULL;
    shader->has_feedback = graph_has_feedback(graph);
    scene->bytes_per_pixel = graph_bytes_per_pixel(graph);
    scene->texture_bytes_per_pixel = MIN(scene->bytes_per_pixel, (double)texel_bytes(TEXELS_RGBA32F));
    return true;
}

Scene *shader_open(const SceneRequest *request, bool builtin) {
    static const SceneKind kind = {.start = start,
                                   .backlog = backlog,
                                   .step = step,
                                   .draw = draw,
                                   .open_sound = open_sound,
                                   .draw_sound = draw_sound,
                                   .clear = clear};
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(ShaderScene));
    ShaderScene *shader = (ShaderScene *)scene;
    shader->graph =
        graph_new((Media){.folder = request->media_folder, .sum = scene->sources, .inputs = scene->inputs});
    shader->buffer_programs = g_ptr_array_new_with_free_func((GDestroyNotify)pass_program_free);
    shader->request = *request;
    scene->keeps_alpha = request->keeps_alpha;
    g_autofree char *name = g_path_get_basename(request->name);
    append_shell_word(scene->arguments, name);
    return prepare(shader, request, builtin) ? g_steal_pointer(&scene) : NULL;
}
