#include "scenes/canyon/canyon.h"

#include "base/directives.h"
#include "base/embedded.h"
#include "base/failure.h"
#include "device/draw.h"
#include "scenes/canyon/fighter.h"
#include "scenes/canyon/land.h"
#include "scenes/canyon/overlay.h"
#include "scenes/canyon/terrain.h"

#include <string.h>

typedef struct {
    Scene scene;
    Land land;
    Terrain terrain;
    Fighter fighter;
    Overlay *overlay; // which draws the fighter instead, on the native device
    Program *upscale;
    Program *chart; // a view that replaces every pass
} Canyon;

// The terrain's textures are made once, so their size cannot change with time.
static double terrain_scale(const Scene *scene) {
    return values_number(values_frozen(scene->choices), "scale");
}

static bool shows_fighter(const Scene *scene, Values values) {
    return !scene->choices->view && values_number(values, "fighter") != 0;
}

static bool has_keys(const Scene *scene, const char *name) {
    return choices_animates(scene->choices, controls_find(scene->controls, name));
}

static bool may_show_fighter(const Scene *scene) {
    return shows_fighter(scene, values_frozen(scene->choices)) ||
           (!scene->choices->view && has_keys(scene, "fighter"));
}

static bool start(Scene *scene, Device *device, Size size) {
    Canyon *canyon = (Canyon *)scene;
    // The software device takes as long to open as the noise does to bake, so that comes first.
    if (device->kind == DEVICE_NATIVE && may_show_fighter(scene) &&
        !(canyon->overlay = overlay_new(device, scene->choices)))
        return false;
    if (!land_create(&canyon->land, device)) return false;
    if (canyon->overlay && !(scene->second_device = overlay_device(canyon->overlay))) return false;

    const View *view = scene->choices->view;
    g_autofree char *chart = g_strdup_printf("shaders/canyon/view_%s.frag", view ? view->name : "");
    if (embedded_text(chart)) {
        canyon->chart =
            canyon_pass_compile(device, scene->choices, (Builtin){.name = chart + strlen("shaders/")}, false);
        return canyon->chart != NULL;
    }

    fighter_create(&canyon->fighter);
    canyon->upscale = program_builtin(device, (Builtin){.name = "canyon/upscale.frag"});
    return canyon->upscale &&
           terrain_create(&canyon->terrain, device, size_scaled(size, terrain_scale(scene)));
}

static bool draw_terrain(Canyon *canyon, const World *world, Texture *target) {
    if (!land_move(&canyon->land, world->flight.origin)) return false;
    if (canyon->chart) {
        canyon_pass_prepare(canyon->chart, world, target->layout.size);
        return draw_run((Draw){.program = canyon->chart, .target = target});
    }
    if (!terrain_draw(&canyon->terrain, world)) return false;
    program_bind(canyon->upscale, "terrain", canyon->terrain.colour, SAMPLER_LINEAR);
    program_set(canyon->upscale, "size", target->layout.size.width, target->layout.size.height);
    return draw_run((Draw){.program = canyon->upscale, .target = target});
}

static bool draw_with_overlay(Canyon *canyon, const World *world, Texture *target) {
    if (!overlay_begin(canyon->overlay, world, target->layout.size)) return false;
    bool has_terrain = draw_terrain(canyon, world, target), has_fighter = overlay_await(canyon->overlay);
    return has_terrain && has_fighter && overlay_apply(canyon->overlay, canyon->terrain.depth, target);
}

static FlightPlan plan_flight(Values values) {
    Values earlier = values_at(values.choices, values.seconds - values_number(values, "lag"));
    return (FlightPlan){
        .ship_z = values_integral(values, "speed"),
        .chase_z = values_integral(earlier, "speed"),
        .speed = values_number(values, "speed"),
        .bank = values_number(values, "bank"),
        .camera_height = values_number(values, "camera-height"),
        .camera_back = values_number(values, "camera-back"),
        .camera_orbit = values_number(values, "camera-orbit"),
        .camera_pitch = values_number(values, "camera-pitch"),
        .sun_elevation = values_number(values, "sun-elevation"),
        .sun_azimuth = values_number(values, "sun-azimuth"),
    };
}

static bool draw(Scene *scene, const Shot *shot, Texture *target) {
    Canyon *canyon = (Canyon *)scene;
    FlightPlan plan = plan_flight(shot->values);
    World world = {.land = &canyon->land, .shot = shot, .flight = flight_of(&plan)};
    if (!shows_fighter(scene, shot->values)) return draw_terrain(canyon, &world, target);
    if (target->device->kind != DEVICE_NATIVE)
        return draw_terrain(canyon, &world, target) &&
               fighter_draw(&canyon->fighter, &world, canyon->terrain.depth, target);
    if (!canyon->overlay) canyon->overlay = overlay_new(target->device, scene->choices);
    return canyon->overlay && overlay_await(canyon->overlay) && draw_with_overlay(canyon, &world, target);
}

static Grade grade(Values values) {
    return (Grade){
        .exposure = values_number(values, "exposure"),
        .bloom = values_number(values, "bloom"),
        .fringe = values_number(values, "fringe"),
        .vignette = values_number(values, "vignette"),
        .grain = values_number(values, "grain"),
        .dither = values_number(values, "dither"),
    };
}

static void clear(Scene *scene) {
    Canyon *canyon = (Canyon *)scene;
    overlay_free(canyon->overlay);
    land_destroy(&canyon->land);
    terrain_destroy(&canyon->terrain);
    fighter_destroy(&canyon->fighter);
    program_free(canyon->upscale);
    program_free(canyon->chart);
}

static void hash_shaders(GChecksum *checksum) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (g_str_has_prefix(file->path, "shaders/canyon/") ||
            g_str_has_prefix(file->path, "shaders/film/") || g_str_has_prefix(file->path, "shaders/lib/"))
            g_checksum_update(checksum, (const guchar *)file->text, -1);
}

Scene *canyon_open(const SceneRequest *request) {
    static const SceneKind kind = {.start = start, .draw = draw, .grade = grade, .clear = clear};
    if (request->channels && request->channels->len > 0) {
        fail(STATUS_BAD_INPUT, "--channel: the canyon reads no textures; name a shader file");
        return NULL;
    }
    g_autoptr(Scene) scene = scene_new(&kind, sizeof(Canyon));
    scene->keeps_alpha = request->keeps_alpha;
    g_autoptr(Source) directives = source_new();
    if (!source_add_builtin(directives, "canyon/controls.glsl")) return NULL;
    if (!directives_read(directives, scene->controls, NULL, NULL)) return NULL;
    if (!(scene->choices = choices_new(scene->controls, &request->choices))) return NULL;
    if (has_keys(scene, "scale")) {
        fail(STATUS_BAD_INPUT, "--set: scale cannot have keys: it is the size of the terrain's textures");
        return NULL;
    }

    g_string_assign(scene->arguments, "canyon");
    hash_shaders(scene->sources);
    scene->graded = !scene->choices->view;
    double terrain_share = pow(terrain_scale(scene), 2);
    // Beside the terrain, there is the fighter's depth, or the native device's wider light.
    scene->bytes_per_pixel = TERRAIN_BYTES_PER_PIXEL * terrain_share + sizeof(float[2]);
    scene->texture_bytes_per_pixel = (double)texel_bytes(TEXELS_RGBA16F) * terrain_share;
    return g_steal_pointer(&scene);
}
