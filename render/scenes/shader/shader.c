#include "scenes/shader/shader.h"

#include "base/failure.h"
#include "base/words.h"
#include "scenes/shader/channel_option.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/dialects/dialects.h"
#include "scenes/shader/missing.h"
#include "scenes/shader/pass_files.h"
#include "scenes/shader/reads.h"
#include "scenes/shader/sample_passes.h"
#include "scenes/shader/sound_pass.h"
#include "scenes/shader/views.h"

typedef struct {
    Scene scene;
    SceneRequest request; // borrows its strings
    PassGraph *graph;
    Runner runner;
    Viewer viewer;
    bool wants_sound;
    PassProgram *sound_program;
} ShaderScene;

// Every program is compiled before any texture is made, so a device that refuses one is left with nothing.
static bool start(Scene *scene, Device *device, Size size) {
    ShaderScene *shader = (ShaderScene *)scene;
    PassGraph *sound = shader->wants_sound ? shader->graph->sound : NULL;
    if (sound && !(shader->sound_program = pass_program_new(sound->passes->pdata[0], scene, device)))
        return false;
    shader->runner = (Runner){.scene = scene,
                              .graph = shader->graph,
                              .device = device,
                              .pointer_scale = (double)size.height / shader->request.size.height};
    if (!runner_start(&shader->runner, size)) {
        g_clear_pointer(&shader->sound_program, pass_program_free);
        return false;
    }
    return (!sound || graph_start(sound, device, (Size){1, 1}, values_frozen(scene->choices))) &&
           sample_passes_choose(&shader->runner, size, shader->request.rate);
}

static int64_t backlog(const Scene *scene, const Shot *shot) {
    return runner_backlog(&((const ShaderScene *)scene)->runner, shot);
}

static bool step(Scene *scene, const Shot *shot) {
    return runner_step(&((ShaderScene *)scene)->runner, shot);
}

static bool draw(Scene *scene, const Shot *shot, Texture *target) {
    ShaderScene *shader = (ShaderScene *)scene;
    const View *view = scene->choices->view;
    if (view && view->is_supplied && !shot->is_raw)
        return viewer_draw(&shader->viewer, &shader->runner, shot, target);
    return runner_draw(&shader->runner, shot, target);
}

static void list_passes(const Scene *scene, GPtrArray *textures) {
    const GPtrArray *passes = ((const ShaderScene *)scene)->graph->passes;
    for (guint i = 0; i < passes->len; i++) {
        const Target *target = ((const Pass *)passes->pdata[i])->target;
        if (target->layout.kind == TARGET_BUFFER) g_ptr_array_add(textures, target->latest);
    }
}

static void clear(Scene *scene) {
    ShaderScene *shader = (ShaderScene *)scene;
    viewer_clear(&shader->viewer);
    runner_clear(&shader->runner);
    pass_program_free(shader->sound_program);
    graph_free(shader->graph);
}

// A Cubemap pass can wait until it is known to be read.
static bool translate_passes(const PassGraph *graph, const SceneRequest *request, bool with_cube) {
    for (guint i = 0; i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        bool waits = pass->target->layout.kind == TARGET_CUBE && !with_cube;
        if (!pass->translation && !waits && !pass_translate(pass, request->definitions)) return false;
    }
    return true;
}

static bool open_sound(Scene *scene, GChecksum *sum) {
    ShaderScene *shader = (ShaderScene *)scene;
    PassGraph *graph = shader->graph->sound;
    graph->media.sum = sum;
    shader->wants_sound = true;
    return translate_passes(graph, &shader->request, true) &&
           missing_media_settle(graph, scene->choices, &shader->request) && graph_load(graph);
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
    if (!dialect)
        return pass_files_read(path, builtin, graph, scene->controls) &&
               (builtin ||
                dialect_arrange(&(Arrangement){.path = path, .graph = graph, .controls = scene->controls}));
    media_note_input(&graph->media, path);
    return dialect->read_passes(request, graph, scene->controls);
}

// The last pass that has a sound file gives the track, and the longest file that plays gives the duration.
static void take_from_media(Scene *scene, const PassGraph *graph, Rational rate) {
    for (guint i = 0; i < graph->passes->len; i++) {
        const Pass *pass = graph->passes->pdata[i];
        for (int number = MOST_CHANNELS - 1; number >= 0; number--) {
            const Channel *channel = &pass->channels[number];
            if (channel->kind == &channel_audio || channel->kind == &channel_spectrum)
                scene->song = channel->text;
            if (channel->kind && channel->kind->duration)
                scene_note_length(scene, channel->kind->duration(channel, rate));
        }
    }
}

static bool prepare(ShaderScene *shader, const SceneRequest *request, bool builtin) {
    Scene *scene = &shader->scene;
    PassGraph *graph = shader->graph;
    if (!read_passes(scene, request, builtin, graph) || !translate_passes(graph, request, false))
        return false;
    scene->hears_audio = audio_option_apply(graph, request->audio, scene->arguments);
    if (!channel_option_apply(graph, request->channels, scene->arguments)) return false;
    graph_drop_unread_cube(graph);
    if (!translate_passes(graph, request, true)) return false;
    for (guint i = 0; i < graph->passes->len; i++)
        if (!uniforms_declare_parameters(graph->passes->pdata[i], builtin, scene->controls)) return false;
    if (!builtin) views_declare(graph, scene->controls);
    if (!(scene->choices = choices_new(scene->controls, &request->choices))) return false;
    if (!reads_drop_unread(graph, scene->choices)) return false;
    if (!builtin) graph_describe(graph, scene->description);
    if (graph->sound) graph_describe(graph->sound, scene->description);
    if (request->only_describes) return true;

    if (!reads_settle(graph, scene->choices, request) ||
        !missing_media_settle(graph, scene->choices, request) || !graph_load(graph))
        return false;
    take_from_media(scene, graph, request->rate);
    scene->has_sound_pass = graph->sound != NULL;
    graph_find_feedback(graph);
    scene->has_feedback = graph_has_feedback(graph);
    if (!graph_bytes_per_pixel(graph, request->size, values_frozen(scene->choices), &scene->bytes_per_pixel))
        return false;
    scene->texture_bytes_per_pixel = MIN(scene->bytes_per_pixel, (double)texel_bytes(TEXELS_RGBA32F));
    return true;
}

Scene *shader_open(const SceneRequest *request, bool builtin) {
    static const SceneKind kind = {.start = start,
                                   .backlog = backlog,
                                   .step = step,
                                   .draw = draw,
                                   .list_passes = list_passes,
                                   .open_sound = open_sound,
                                   .draw_sound = draw_sound,
                                   .clear = clear};
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(ShaderScene));
    ShaderScene *shader = (ShaderScene *)scene;
    shader->graph =
        graph_new((Media){.folder = request->media_folder, .sum = scene->sources, .inputs = scene->inputs},
                  request->include_folders);
    shader->request = *request;
    scene->keeps_alpha = request->keeps_alpha;
    g_autofree char *name = g_path_get_basename(request->name);
    append_shell_word(scene->arguments, name);
    return prepare(shader, request, builtin) ? g_steal_pointer(&scene) : NULL;
}
