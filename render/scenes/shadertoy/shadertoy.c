#include "scenes/shadertoy/shadertoy.h"

#include "base/text_file.h"
#include "base/words.h"
#include "scenes/shadertoy/channels.h"
#include "scenes/shadertoy/export.h"
#include "scenes/shadertoy/files.h"
#include "scenes/shadertoy/pass_program.h"
#include "scenes/shadertoy/textures.h"

typedef struct {
    Scene scene;
    Device *device;
    Plan plan;
    bool has_feedback;
    int asked_height;
    PassProgram programs[MOST_PASSES]; // in the plan's order
    Textures textures;
    // The buffers hold this frame at this rate. Before frame 0 they are zero at any rate.
    int64_t frame;
    Rational rate;
} Shadertoy;

static bool start(Scene *scene, Device *device, Size size) {
    Shadertoy *toy = (Shadertoy *)scene;
    toy->device = device;
    toy->frame = -1;
    for (int i = 0; i < toy->plan.count; i++)
        if (!pass_program_create(&toy->programs[i], &toy->plan.passes[i], scene->controls, device))
            return false;
    return textures_create(&toy->textures, device, &toy->plan, size);
}

static bool draw_pass(Shadertoy *toy, PassProgram *program, Moment moment, Texture *target) {
    moment.asked_height = toy->asked_height;
    bool ok = pass_program_draw(program, &toy->textures, moment, target);
    toy->scene.assertion_failed |= program->assertion_failed;
    return ok;
}

static int64_t wanted_frame(const Shot *shot) { return MAX(frame_at(shot->time, shot->rate), -1); }

// Whether the buffers hold a frame that leads to the shot's.
static bool on_the_way(const Shadertoy *toy, const Shot *shot) {
    bool same_rate =
        toy->rate.numerator == shot->rate.numerator && toy->rate.denominator == shot->rate.denominator;
    return toy->frame < 0 || (same_rate && toy->frame <= wanted_frame(shot));
}

static int64_t backlog(const Scene *scene, const Shot *shot) {
    const Shadertoy *toy = (const Shadertoy *)scene;
    if (toy->plan.count == 1) return 0;
    int64_t frames = wanted_frame(shot) - (on_the_way(toy, shot) ? toy->frame : -1);
    return toy->has_feedback ? frames : MIN(frames, 1);
}

static void rewind_buffers(Shadertoy *toy) {
    textures_reset(&toy->textures);
    toy->frame = -1;
}

static bool step(Scene *scene, const Shot *shot) {
    Shadertoy *toy = (Shadertoy *)scene;
    if (!on_the_way(toy, shot)) rewind_buffers(toy);
    toy->frame = toy->has_feedback ? toy->frame + 1 : wanted_frame(shot);
    toy->rate = shot->rate;
    Moment moment = {rational_value(frame_time(toy->frame, toy->rate)), rational_value(toy->rate),
                     .frame = toy->frame};
    for (int i = 0; i < toy->plan.count - 1; i++) {
        Buffer *buffer = &toy->textures.buffers[toy->plan.passes[i].slot];
        if (!draw_pass(toy, &toy->programs[i], moment, buffer->next)) {
            rewind_buffers(toy);
            return false;
        }
        buffer_swap(buffer);
    }
    // A GPU would otherwise queue the whole replay, unseen by the progress bar and the timeout.
    if (backlog(scene, shot) > 0) device_finish(toy->device);
    return true;
}

static bool draw(Scene *scene, const Shot *shot, Texture *target) {
    Shadertoy *toy = (Shadertoy *)scene;
    if (!on_the_way(toy, shot)) rewind_buffers(toy);
    while (backlog(scene, shot) > 0)
        if (!step(scene, shot)) return false;

    // Buffers exist only at whole frames, and the Image keeps in step with them.
    int64_t frame = frame_at(shot->time, shot->rate);
    Rational time = toy->plan.count > 1 ? frame_time(frame, shot->rate) : shot->time;
    Moment moment = {rational_value(time) + shot->delay, rational_value(shot->rate), frame,
                     .offset_x = shot->offset_x, .offset_y = shot->offset_y};
    if (plan_image(&toy->plan)->translation->discards) texture_clear(target, (const float[]){0, 0, 0, 1});
    return draw_pass(toy, &toy->programs[toy->plan.count - 1], moment, target);
}

static void clear(Scene *scene) {
    Shadertoy *toy = (Shadertoy *)scene;
    for (int i = 0; i < toy->plan.count; i++) pass_program_destroy(&toy->programs[i]);
    textures_destroy(&toy->textures);
    plan_clear(&toy->plan);
}

static bool read_plan(Scene *scene, const char *name, bool builtin, Plan *plan) {
    g_autofree char *path = builtin ? g_strdup_printf("shaders/%s/%s.glsl", name, name) : g_strdup(name);
    if (builtin || !is_export(path)) return files_read(path, builtin, plan, scene->controls);
    if (!export_read(path, plan, scene->controls)) return false;
    char *resolved = path_real(path);
    if (resolved) g_ptr_array_add(scene->inputs, resolved);
    return true;
}

static bool take_in(Scene *scene, Pass *pass) {
    g_checksum_update(scene->sources, (const guchar *)slot_name(pass->slot), -1);
    g_checksum_update(scene->sources, (const guchar *)pass->source->text->str,
                      (gssize)pass->source->text->len + 1);
    for (guint i = 0; i < pass->source->read->len; i++)
        g_ptr_array_add(scene->inputs, g_strdup(pass->source->read->pdata[i]));
    pass->translation = translate_shader(pass->source);
    return pass->translation != NULL;
}

Scene *shadertoy_open(const SceneRequest *request, bool builtin) {
    static const SceneKind kind = {
        .start = start, .backlog = backlog, .step = step, .draw = draw, .clear = clear};
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(Shadertoy));
    Shadertoy *toy = (Shadertoy *)scene;
    g_autofree char *name = g_path_get_basename(request->name);
    append_shell_word(scene->arguments, name);

    if (!read_plan(scene, request->name, builtin, &toy->plan) ||
        !channels_resolve(&toy->plan, request->channels, scene))
        return NULL;
    for (int i = 0; i < toy->plan.count; i++)
        if (!take_in(scene, &toy->plan.passes[i])) return NULL;
    if (!uniforms_offer(&toy->plan, builtin, scene->controls) ||
        !controls_choose(scene->controls, &request->choices))
        return NULL;
    toy->asked_height = request->size.height;
    toy->has_feedback = plan_has_feedback(&toy->plan);
    scene->bytes_per_pixel = buffers_bytes_per_pixel(&toy->plan);
    return g_steal_pointer(&scene);
}
