#include "scenes/canyon/fighter.h"

#include "device/draw.h"
#include "scenes/canyon/fighter_mesh.h"

bool fighter_create(Fighter *fighter, Device *device, const Controls *controls, Size size, bool mapped) {
    *fighter = (Fighter){
        .vertices = fighter_mesh(),
        .depth = texture_new(device, (TextureLayout){"fighter depth", .format = TEXELS_DEPTH, .size = size}),
        .program = canyon_pass_compile(device, controls, (Builtin){.name = "canyon/fighter.frag"}, mapped),
    };
    return fighter->depth && fighter->program;
}

void fighter_destroy(Fighter *fighter) {
    if (fighter->vertices) g_array_unref(fighter->vertices);
    texture_free(fighter->depth);
    program_free(fighter->program);
}

bool fighter_draw(const Fighter *fighter, const World *world, const Texture *rock_depth, Texture *target) {
    Mesh mesh = {.vertices = g_array_index(fighter->vertices, FighterVertex, 0).position.raw,
                 .count = (int)fighter->vertices->len,
                 .attribute_floats = {3, 2}};
    canyon_pass_prepare(fighter->program, world, target->layout.size);
    program_bind(fighter->program, "rockDepth", rock_depth, SAMPLER_NEAREST);
    texture_clear(fighter->depth, (float[4]){1});
    return draw_run(
        (Draw){.program = fighter->program, .target = target, .depth = fighter->depth, .mesh = &mesh});
}
