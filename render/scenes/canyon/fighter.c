#include "scenes/canyon/fighter.h"

#include "device/draw.h"
#include "scenes/canyon/fighter_mesh.h"
#include "shaders/canyon/course.h"

bool fighter_create(Fighter *fighter, Device *device, Size size) {
    *fighter = (Fighter){
        .vertices = fighter_mesh(),
        .depth = texture_new(device,
                             (TextureLayout){.label = "fighter depth", .format = TEXELS_DEPTH, .size = size}),
    };
    return fighter->depth != NULL;
}

void fighter_destroy(Fighter *fighter) {
    if (fighter->vertices) g_array_unref(fighter->vertices);
    texture_free(fighter->depth);
    program_free(fighter->mapped);
    program_free(fighter->exact);
}

// The height map follows the camera, so a fighter that is far ahead is off it.
static Program *program_for(Fighter *fighter, Values values) {
    double lead =
        values_number(values, "speed") * values_number(values, "lag") + values_number(values, "camera-back");
    bool on_map = lead < MAP_LENGTH / 2.0 / (DETAIL_FREQUENCY * NOISE_SIDE);
    Program **program = on_map ? &fighter->mapped : &fighter->exact;
    if (!*program)
        *program = canyon_pass_compile(fighter->depth->device, values.choices,
                                       (Builtin){.name = "canyon/fighter.frag"}, on_map);
    return *program;
}

bool fighter_draw(Fighter *fighter, const World *world, const Texture *rock_depth, Texture *target) {
    Program *program = program_for(fighter, world->shot->values);
    if (!program) return false;
    Mesh mesh = {.vertices = g_array_index(fighter->vertices, FighterVertex, 0).position.raw,
                 .count = (int)fighter->vertices->len,
                 .attribute_floats = {3, 2}};
    canyon_pass_prepare(program, world, target->layout.size);
    program_bind(program, "rockDepth", rock_depth, SAMPLER_NEAREST);
    texture_clear(fighter->depth, (float[4]){1});
    return draw_run((Draw){.program = program, .target = target, .depth = fighter->depth, .mesh = &mesh});
}
