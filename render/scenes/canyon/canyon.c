#include "scenes/canyon/canyon.h"

#include "base/directives.h"
#include "base/embedded.h"
#include "base/failure.h"
#include "device/program.h"
#include "scenes/canyon/fighter.h"
#include "scenes/canyon/land.h"
#include "scenes/canyon/terrain.h"
#include "shaders/canyon/course.h"

#include <string.h>

typedef struct {
    Scene scene;
    Device *gpu;
    Land land;
    Terrain terrain;
    Fighter fighter;
    struct {
        GLuint upscale, fighter;
        GLuint chart; // a view that replaces every pass
    } programs;
} Canyon;

// One sample being drawn.
typedef struct {
    Canyon *canyon;
    Moment moment;
    const Target *target;
} Drawing;

static double parameter(const Canyon *canyon, const char *name) {
    return controls_number(canyon->scene.controls, name);
}

static bool start(Scene *scene, Device *gpu, Size size) {
    Canyon *canyon = (Canyon *)scene;
    canyon->gpu = gpu;
    if (!land_create(&canyon->land)) return false;

    const View *view = scene->controls->view;
    g_autofree char *chart = g_strdup_printf("shaders/canyon/view_%s.frag", view ? view->name : "");
    if (embedded_text(chart))
        return (canyon->programs.chart =
                    pass_compile(gpu, scene->controls, chart + strlen("shaders/"), false));

    if (!terrain_create(&canyon->terrain, size_scaled(size, parameter(canyon, "scale"))) ||
        !(canyon->programs.upscale = program_builtin(gpu, "canyon/upscale.frag", "")))
        return false;
    if (view || parameter(canyon, "fighter") == 0) return true;
    double lead = parameter(canyon, "speed") * parameter(canyon, "lag") + parameter(canyon, "camera-back");
    bool on_map = lead < MAP_LENGTH / 2.0 / (DETAIL_FREQUENCY * NOISE_SIDE);
    return fighter_create(&canyon->fighter, size) &&
           (canyon->programs.fighter = pass_compile(gpu, scene->controls, "canyon/fighter.frag", on_map));
}

static bool bake_land(void *context) {
    const Drawing *drawing = context;
    return land_bake(&drawing->canyon->land, drawing->canyon->gpu, drawing->moment.flight.origin);
}

static bool run_passes(void *context) {
    const Drawing *drawing = context;
    Canyon *canyon = drawing->canyon;
    const Moment *moment = &drawing->moment;
    const Target *target = drawing->target, *terrain = &canyon->terrain.picture;
    land_bind(&canyon->land);
    if (canyon->programs.chart) {
        target_fill(target, pass_aimed(canyon->programs.chart, moment, target->size));
        return true;
    }
    if (!terrain_draw(&canyon->terrain, moment)) return false;

    glBindTextureUnit(0, terrain->colour);
    uniform_vec2(canyon->programs.upscale, "size", target->size.width, target->size.height);
    target_fill(target, canyon->programs.upscale);

    if (canyon->programs.fighter)
        fighter_draw(&canyon->fighter, pass_aimed(canyon->programs.fighter, moment, target->size),
                     terrain->depth, target);
    return true;
}

static bool draw(Scene *scene, const Shot *shot, const Target *target) {
    Canyon *canyon = (Canyon *)scene;
    FlightPlan plan = {parameter(canyon, "speed"), parameter(canyon, "lag"), parameter(canyon, "bank"),
                       parameter(canyon, "camera-height"), parameter(canyon, "camera-back")};
    double seconds = rational_value(shot->time) + shot->delay;
    Drawing drawing = {
        canyon, {canyon->gpu, scene->controls, shot, seconds, flight_at(&plan, seconds)}, target};
    bool baked = canyon->land.baked ? bake_land(&drawing)
                                    : gpu_work_and_rehearse(canyon->gpu, bake_land, run_passes, &drawing);
    return baked && run_passes(&drawing);
}

static void clear(Scene *scene) {
    Canyon *canyon = (Canyon *)scene;
    land_destroy(&canyon->land);
    terrain_destroy(&canyon->terrain);
    fighter_destroy(&canyon->fighter);
}

static void hash_shaders(GChecksum *checksum) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_has_prefix(file->path, "shaders/canyon/") ||
            g_str_has_prefix(file->path, "shaders/film/") || g_str_has_prefix(file->path, "shaders/lib/"))
            g_checksum_update(checksum, (const guchar *)file->text, -1);
}

Scene *canyon_open(const SceneRequest *request) {
    static const SceneKind kind = {.start = start, .draw = draw, .clear = clear};
    if (request->channels && request->channels->len > 0) {
        fail(STATUS_BAD_INPUT, "--channel: the canyon reads no textures; name a shader file");
        return NULL;
    }
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(Canyon));
    g_autoptr(Source) directives = source_new();
    if (!source_add_builtin(directives, "canyon/controls.glsl") ||
        !directives_read(directives, scene->controls, NULL, NULL) ||
        !controls_choose(scene->controls, &request->choices))
        return NULL;

    const Canyon *canyon = (Canyon *)scene;
    g_string_assign(scene->arguments, "canyon");
    hash_shaders(scene->sources);
    scene->graded = !scene->controls->view;
    scene->grade =
        (Grade){parameter(canyon, "exposure"), parameter(canyon, "bloom"), parameter(canyon, "fringe"),
                parameter(canyon, "vignette"), parameter(canyon, "grain"), parameter(canyon, "dither")};
    scene->bytes_per_pixel =
        TERRAIN_BYTES_PER_PIXEL * pow(parameter(canyon, "scale"), 2) + sizeof(float); // the fighter's depth
    return g_steal_pointer(&scene);
}
