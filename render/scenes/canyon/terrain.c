#include "scenes/canyon/terrain.h"

#include "device/draw.h"
#include "shaders/canyon/course.h"

// The height map is for a camera down in the canyon. From above the second ledge it does not reach far enough,
// and it is too coarse for flat rock under so low a sun.
static const float HIGHEST_MAPPED_CAMERA = 26;

bool terrain_create(Terrain *terrain, Device *device, Size size) {
    *terrain = (Terrain){
        .colour = texture_new(
            device, (TextureLayout){.label = "terrain", .format = texels_for_light(device), .size = size}),
        .depth = texture_new(device,
                             (TextureLayout){.label = "terrain depth", .format = TEXELS_DEPTH, .size = size}),
        .marches =
            texture_new(device, (TextureLayout){.label = "marches", .format = TEXELS_RG32F, .size = size}),
        .any_strayed =
            texture_new(device, (TextureLayout){.label = "any strayed", .format = TEXELS_R8, .size = {1, 1}}),
        .mapped.mapped = true,
    };
    return terrain->colour && terrain->depth && terrain->marches && terrain->any_strayed;
}

static void tracer_destroy(Tracer *tracer) {
    program_free(tracer->march);
    program_free(tracer->shade);
}

void terrain_destroy(Terrain *terrain) {
    texture_free(terrain->colour);
    texture_free(terrain->depth);
    texture_free(terrain->marches);
    texture_free(terrain->scout_marches);
    texture_free(terrain->any_strayed);
    tracer_destroy(&terrain->mapped);
    tracer_destroy(&terrain->exact);
}

static bool compile(Tracer *tracer, Device *device, const Choices *choices) {
    Builtin march = {.name = "canyon/march.frag"}, shade = {.name = "canyon/terrain.frag"};
    if (!tracer->march) tracer->march = canyon_pass_compile(device, choices, march, tracer->mapped);
    if (!tracer->shade) tracer->shade = canyon_pass_compile(device, choices, shade, tracer->mapped);
    return tracer->march && tracer->shade;
}

static bool send_scouts(Terrain *terrain, Program *march, const World *world) {
    Size size = terrain->colour->layout.size;
    TextureLayout layout = {.label = "scouts",
                            .format = TEXELS_RG32F,
                            .size = {size.width / SCOUT_SPACING + 1, size.height / SCOUT_SPACING + 1}};
    if (!texture_renew(&terrain->scout_marches, terrain->colour->device, layout)) return false;
    canyon_pass_prepare(march, world, size);
    program_set(march, "size", (double)size.width / SCOUT_SPACING, (double)size.height / SCOUT_SPACING);
    program_bind(march, "scoutMarches", NULL, SAMPLER_NEAREST);
    return draw_run((Draw){.program = march, .target = terrain->scout_marches});
}

// Marches and then shades. With the map, a pixel whose ray strays off it is left clear.
// Without, only clear pixels are drawn.
static bool trace(Terrain *terrain, Tracer *tracer, const World *world) {
    Size size = terrain->colour->layout.size;
    if (!compile(tracer, terrain->colour->device, world->shot->values.choices)) return false;
    if (values_number(world->shot->values, "scouts") != 0 && !send_scouts(terrain, tracer->march, world))
        return false;
    canyon_pass_prepare(tracer->march, world, size);
    program_bind(tracer->march, "scoutMarches", terrain->scout_marches, SAMPLER_NEAREST);
    if (!draw_run((Draw){.program = tracer->march, .target = terrain->marches})) return false;

    canyon_pass_prepare(tracer->shade, world, size);
    program_bind(tracer->shade, "marches", terrain->marches, SAMPLER_NEAREST);
    program_bind(tracer->shade, "anyStrayed", terrain->any_strayed, SAMPLER_NEAREST);
    program_bind(tracer->shade, "drawnSoFar", tracer->mapped ? NULL : terrain->colour, SAMPLER_NEAREST);
    return draw_run((Draw){.program = tracer->shade, .target = terrain->colour, .depth = terrain->depth});
}

bool terrain_draw(Terrain *terrain, const World *world) {
    if (world->flight.camera.position.y > HIGHEST_MAPPED_CAMERA) {
        texture_clear(terrain->colour, (float[4]){0});
        return trace(terrain, &terrain->exact, world);
    }
    uint8_t any_strayed;
    texture_clear(terrain->any_strayed, (float[4]){0});
    if (!trace(terrain, &terrain->mapped, world) || !texture_read(terrain->any_strayed, &any_strayed))
        return false;
    return !any_strayed || trace(terrain, &terrain->exact, world);
}
