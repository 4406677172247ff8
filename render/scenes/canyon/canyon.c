#include "scenes/canyon/canyon.h"

#include "base/directives.h"
#include "base/embedded.h"
#include "base/failure.h"
#include "gpu/program.h"
#include "scenes/canyon/fighter.h"
#include "scenes/canyon/flight.h"
#include "scenes/canyon/land.h"
#include "shaders/canyon/course.h"

#include <string.h>

typedef struct {
    Scene scene;
    Gpu *gpu;
    Land land;
    Target terrain; // colour and depth, at `scale`
    GLuint pixels_drawn;
    Fighter fighter;
    struct {
        GLuint mapped_terrain, exact_terrain, upscale, fighter;
        GLuint chart; // a view that replaces them all
    } programs;
} Canyon;

// What every pass of one sample is told.
typedef struct {
    const Shot *shot;
    double seconds;
    Flight flight;
} Moment;

static double parameter(const Canyon *canyon, const char *name) {
    return controls_number(canyon->scene.controls, name);
}

static GLuint compile(const Canyon *canyon, const char *name, bool mapped) {
    g_autoptr(GString) preamble =
        g_string_new(mapped ? "const bool MAPPED = true;\n" : "const bool MAPPED = false;\n");
    append_declarations(preamble, canyon->scene.controls);
    return program_builtin(canyon->gpu, name, preamble->str);
}

static bool start(Scene *scene, Gpu *gpu, Size size) {
    Canyon *canyon = (Canyon *)scene;
    canyon->gpu = gpu;
    if (!land_create(&canyon->land, gpu)) return false;

    const View *view = scene->controls->view;
    g_autofree char *chart = g_strdup_printf("shaders/canyon/view_%s.frag", view ? view->name : "");
    if (embedded_text(chart))
        return (canyon->programs.chart = compile(canyon, chart + strlen("shaders/"), false));

    glCreateQueries(GL_SAMPLES_PASSED, 1, &canyon->pixels_drawn);
    if (!target_create(&canyon->terrain, GL_RGBA16F, size_scaled(size, parameter(canyon, "scale"))) ||
        !target_add_depth(&canyon->terrain) ||
        !(canyon->programs.mapped_terrain = compile(canyon, "canyon/terrain.frag", true)) ||
        !(canyon->programs.upscale = program_builtin(gpu, "canyon/upscale.frag", "")))
        return false;
    if (view || parameter(canyon, "fighter") == 0) return true;
    return fighter_create(&canyon->fighter, size) &&
           (canyon->programs.fighter = compile(canyon, "canyon/fighter.frag", false));
}

// Returns `program`, with its uniforms set for drawing `size` pixels.
static GLuint aimed(const Canyon *canyon, GLuint program, const Moment *moment, Size size) {
    const Pose *camera = &moment->flight.camera, *ship = &moment->flight.ship;
    const double beat_seconds = 60.0 / BEATS_PER_MINUTE;
    uniform_parameters(program, canyon->scene.controls);
    uniform_origin(program, moment->flight.origin);
    uniform_vec2(program, "size", size.width, size.height);
    uniform_vec2(program, "jitter", moment->shot->offset_x, moment->shot->offset_y);
    uniform_int(program, "sampleIndex", moment->shot->sample);
    uniform_float(program, "time", remainder(moment->seconds, TIME_PERIOD));
    uniform_float(program, "sinceBeat",
                  moment->seconds - beat_seconds * floor(moment->seconds / beat_seconds + 1e-9));
    uniform_vec3(program, "eye", camera->position);
    uniform_mat3(program, "cameraAxes", (mat3s){.col = {camera->right, camera->up, camera->forward}});
    uniform_vec3(program, "shipPosition", ship->position);
    uniform_mat3(program, "shipAxes",
                 (mat3s){.col = {glms_vec3_negate(ship->right), ship->up, ship->forward}});
    return program;
}

static void fill_with_depth(const Target *target, GLuint program) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    target_fill(target, program);
    glDisable(GL_DEPTH_TEST);
}

// Leaves clear the pixels whose rays stray off the map. Returns whether it drew them all.
static bool draw_mapped_terrain(const Canyon *canyon, const Moment *moment) {
    const Target *terrain = &canyon->terrain;
    glBeginQuery(GL_SAMPLES_PASSED, canyon->pixels_drawn);
    fill_with_depth(terrain, aimed(canyon, canyon->programs.mapped_terrain, moment, terrain->size));
    glEndQuery(GL_SAMPLES_PASSED);
    GLint drawn;
    glGetQueryObjectiv(canyon->pixels_drawn, GL_QUERY_RESULT, &drawn);
    return drawn == size_pixels(terrain->size);
}

// The map serves a camera down in the canyon. From higher up it is too small, and too coarse for level
// ledges in such a low sun. The pass that needs no map is compiled when it is first wanted.
static bool draw_terrain(Canyon *canyon, const Moment *moment) {
    const float second_ledge = 26;
    const Target *terrain = &canyon->terrain;
    glClearNamedFramebufferfv(terrain->framebuffer, GL_COLOR, 0, (float[4]){0});
    if (moment->flight.camera.position.y < second_ledge && draw_mapped_terrain(canyon, moment)) return true;

    GLuint *exact = &canyon->programs.exact_terrain;
    if (!*exact && !(*exact = compile(canyon, "canyon/terrain.frag", false))) return false;
    glBindTextureUnit(0, terrain->colour);
    glTextureBarrier();
    fill_with_depth(terrain, aimed(canyon, *exact, moment, terrain->size));
    return true;
}

static bool draw(Scene *scene, const Shot *shot, const Target *target) {
    Canyon *canyon = (Canyon *)scene;
    FlightPlan plan = {parameter(canyon, "speed"), parameter(canyon, "lag"), parameter(canyon, "bank"),
                       parameter(canyon, "camera-height"), parameter(canyon, "camera-back")};
    double seconds = rational_value(shot->time) + shot->delay;
    Moment moment = {shot, seconds, flight_at(&plan, seconds)};
    land_bind(&canyon->land, moment.flight.origin);
    if (canyon->programs.chart) {
        target_fill(target, aimed(canyon, canyon->programs.chart, &moment, target->size));
        return true;
    }
    if (!draw_terrain(canyon, &moment)) return false;

    glBindTextureUnit(0, canyon->terrain.colour);
    uniform_vec2(canyon->programs.upscale, "size", target->size.width, target->size.height);
    target_fill(target, canyon->programs.upscale);

    if (canyon->programs.fighter)
        fighter_draw(&canyon->fighter, aimed(canyon, canyon->programs.fighter, &moment, target->size),
                     canyon->terrain.depth, target);
    return true;
}

static void clear(Scene *scene) {
    Canyon *canyon = (Canyon *)scene;
    land_destroy(&canyon->land);
    target_destroy(&canyon->terrain);
    fighter_destroy(&canyon->fighter);
    if (canyon->pixels_drawn) glDeleteQueries(1, &canyon->pixels_drawn);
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
    const double terrain_pixel = 8 + 4, fighter_depth = 4; // half-float colour and float depth
    scene->bytes_per_pixel = terrain_pixel * pow(parameter(canyon, "scale"), 2) + fighter_depth;
    return g_steal_pointer(&scene);
}
