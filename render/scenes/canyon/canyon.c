#include "scenes/canyon/canyon.h"

#include "base/directives.h"
#include "base/embedded.h"
#include "base/failure.h"
#include "device/draw.h"
#include "scenes/canyon/fighter.h"
#include "scenes/canyon/land.h"
#include "scenes/canyon/terrain.h"

#include <string.h>

typedef struct {
    Scene scene;
    Land land;
    Terrain terrain;
    Fighter fighter;
    Program *upscale;
    Program *chart; // a view that replaces every pass
} Canyon;

// One sample being drawn.
typedef struct {
    Canyon *canyon;
    World world;
    Texture *target;
} Drawing;

// The terrain's textures are made once, so their size cannot change with time.
static double terrain_scale(const Scene *scene) {
    return values_number(values_frozen(scene->choices), "scale");
}

static bool start(Scene *scene, Device *device, Size size) {
    Canyon *canyon = (Canyon *)scene;
    if (device->kind == DEVICE_NATIVE)
        return device_fail_for_lack(device, "the canyon's mesh and compute shaders");
    if (!land_create(&canyon->land, device)) return false;

    const View *view = scene->choices->view;
    g_autofree char *chart = g_strdup_printf("shaders/canyon/view_%s.frag", view ? view->name : "");
    if (embedded_text(chart)) {
        canyon->chart =
            canyon_pass_compile(device, scene->choices, (Builtin){.name = chart + strlen("shaders/")}, false);
        return canyon->chart != NULL;
    }

    if (!terrain_create(&canyon->terrain, device, size_scaled(size, terrain_scale(scene)))) return false;
    if (!(canyon->upscale = program_builtin(device, (Builtin){.name = "canyon/upscale.frag"}))) return false;
    return view || fighter_create(&canyon->fighter, device, size);
}

static bool bake_land(void *context) {
    const Drawing *drawing = context;
    return land_bake(&drawing->canyon->land, drawing->world.flight.origin);
}

static bool run_passes(void *context) {
    const Drawing *drawing = context;
    Canyon *canyon = drawing->canyon;
    Texture *target = drawing->target;
    Size size = target->layout.size;
    if (canyon->chart) {
        canyon_pass_prepare(canyon->chart, &drawing->world, size);
        return draw_run((Draw){.program = canyon->chart, .target = target});
    }
    if (!terrain_draw(&canyon->terrain, &drawing->world)) return false;

    program_bind(canyon->upscale, "terrain", canyon->terrain.colour, SAMPLER_LINEAR);
    program_set(canyon->upscale, "size", size.width, size.height);
    if (!draw_run((Draw){.program = canyon->upscale, .target = target})) return false;

    if (canyon->scene.choices->view || values_number(drawing->world.shot->values, "fighter") == 0)
        return true;
    return fighter_draw(&canyon->fighter, &drawing->world, canyon->terrain.depth, target);
}

static bool draw(Scene *scene, const Shot *shot, Texture *target) {
    Canyon *canyon = (Canyon *)scene;
    FlightPlan flight = {
        .speed = values_number(shot->values, "speed"),
        .lag = values_number(shot->values, "lag"),
        .bank = values_number(shot->values, "bank"),
        .camera_height = values_number(shot->values, "camera-height"),
        .camera_back = values_number(shot->values, "camera-back"),
    };
    World world = {.land = &canyon->land, .shot = shot, .flight = flight_at(&flight, shot_seconds(shot))};
    Drawing drawing = {.canyon = canyon, .world = world, .target = target};
    bool baked = canyon->land.baked
                     ? bake_land(&drawing)
                     : device_work_and_rehearse(target->device, bake_land, run_passes, &drawing);
    return baked && run_passes(&drawing);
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
    g_autoptr(Source) directives = source_new();
    if (!source_add_builtin(directives, "canyon/controls.glsl")) return NULL;
    if (!directives_read(directives, scene->controls, NULL, NULL)) return NULL;
    if (!(scene->choices = choices_new(scene->controls, &request->choices))) return NULL;

    g_string_assign(scene->arguments, "canyon");
    hash_shaders(scene->sources);
    scene->graded = !scene->choices->view;
    scene->bytes_per_pixel =
        TERRAIN_BYTES_PER_PIXEL * pow(terrain_scale(scene), 2) + sizeof(float); // the fighter's depth
    return g_steal_pointer(&scene);
}
