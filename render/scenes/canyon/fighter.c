#include "scenes/canyon/fighter.h"

#include "device/draw.h"
#include "scenes/canyon/fighter_mesh.h"
#include "shaders/canyon/course.h"

// Bounds are rounded out to this, so that their size seldom changes.
enum { BOUNDS_GRID = 32 };

void fighter_create(Fighter *fighter) { *fighter = (Fighter){.vertices = fighter_mesh()}; }

void fighter_destroy(Fighter *fighter) {
    if (fighter->vertices) g_array_unref(fighter->vertices);
    texture_free(fighter->depth);
    program_free(fighter->program);
}

static bool rasterise(Fighter *fighter, const World *world, Draw draw) {
    TextureLayout depth = {
        .label = "fighter depth", .format = TEXELS_DEPTH, .size = draw.target->layout.size};
    if (!texture_renew(&fighter->depth, draw.target->device, depth)) return false;
    texture_clear(fighter->depth, (float[4]){1});
    canyon_pass_prepare(draw.program, world, draw.viewport.size);
    draw.depth = fighter->depth;
    draw.mesh = &(Mesh){.vertices = g_array_index(fighter->vertices, FighterVertex, 0).position.raw,
                        .count = (int)fighter->vertices->len,
                        .attribute_floats = {3, 2}};
    return draw_run(draw);
}

// It does without the height map, which it may be far from.
static Program *program_for(Fighter *fighter, Device *device, const World *world, bool apart) {
    Builtin shader = {"canyon/fighter.frag",
                      apart ? "const bool APART = true;" : "const bool APART = false;"};
    if (!fighter->program)
        fighter->program = canyon_pass_compile(device, world->shot->values.choices, shader, false);
    return fighter->program;
}

bool fighter_draw(Fighter *fighter, const World *world, const Texture *rock_depth, Texture *target) {
    Program *program = program_for(fighter, target->device, world, false);
    if (!program) return false;
    program_bind(program, "rockDepth", rock_depth, SAMPLER_NEAREST);
    return rasterise(fighter, world,
                     (Draw){.program = program, .target = target, .viewport.size = target->layout.size});
}

bool fighter_draw_apart(Fighter *fighter, const World *world, Size picture, Rectangle bounds,
                        Texture *layer) {
    Program *program = program_for(fighter, layer->device, world, true);
    if (!program) return false;
    texture_clear(layer, (float[4]){0, 0, 0, 1});
    return rasterise(
        fighter, world,
        (Draw){.program = program, .target = layer, .viewport = {-bounds.x, -bounds.y, picture}});
}

// A pixel more each way covers a sample's jitter.
static void round_out(double low, double high, int side, int *start, int *length) {
    *start = (int)(floor(CLAMP(low - 1, 0, side) / BOUNDS_GRID) * BOUNDS_GRID);
    *length = high < -1 || low > side + 1
                  ? 0
                  : (int)MIN(ceil((high + 1) / BOUNDS_GRID) * BOUNDS_GRID, side) - *start;
}

// As project() in shaders/canyon/camera.glsl.
Rectangle fighter_bounds(const Fighter *fighter, const World *world, Size picture) {
    const Pose *camera = &world->flight.camera, *ship = &world->flight.ship;
    const mat3s ship_axes = {.col = {glms_vec3_negate(ship->right), ship->up, ship->forward}};
    const mat3s to_view = glms_mat3_transpose((mat3s){.col = {camera->right, camera->up, camera->forward}});
    float focal = (float)values_number(world->shot->values, "focal") * (float)picture.height;
    vec2s low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}};
    for (guint i = 0; i < fighter->vertices->len; i++) {
        vec3s offset = glms_mat3_mulv(ship_axes, g_array_index(fighter->vertices, FighterVertex, i).position);
        vec3s view =
            glms_mat3_mulv(to_view, glms_vec3_sub(glms_vec3_add(ship->position, offset), camera->position));
        if (view.z < NEAR_PLANE) return (Rectangle){.size = picture};
        vec2s pixel = {{view.x / view.z * focal + 0.5F * (float)picture.width,
                        view.y / view.z * focal + 0.5F * (float)picture.height}};
        low = glms_vec2_minv(low, pixel);
        high = glms_vec2_maxv(high, pixel);
    }
    Rectangle bounds;
    round_out(low.x, high.x, picture.width, &bounds.x, &bounds.size.width);
    round_out(low.y, high.y, picture.height, &bounds.y, &bounds.size.height);
    return bounds;
}
