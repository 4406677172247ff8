#include "scenes/canyon/land.h"

#include "device/draw.h"
#include "shaders/canyon/course.h"

#include <math.h>

enum { SLICE_COUNT = 2 };

static Texture *new_noise(Device *device, TextureShape shape, TexelFormat format, int layers) {
    Size size = {NOISE_SIDE, NOISE_SIDE};
    return texture_new(
        device,
        (TextureLayout){.label = "noise", .format = format, .size = size, .shape = shape, .layers = layers});
}

bool land_create(Land *land, Device *device) {
    TextureLayout map = {.label = "height map", .format = TEXELS_RGBA32I, .size = {MAP_WIDTH, MAP_LENGTH}};
    *land = (Land){
        .noise_cells = new_noise(device, SHAPE_3D, TEXELS_RG32UI, NOISE_SIDE),
        .noise_slices = new_noise(device, SHAPE_ARRAY, TEXELS_RG32F, SLICE_COUNT),
        .height_map = texture_new(device, map),
    };
    return land->noise_cells && land->noise_slices && land->height_map;
}

void land_destroy(Land *land) {
    texture_free(land->noise_cells);
    texture_free(land->noise_slices);
    texture_free(land->height_map);
}

void land_bind(const Land *land, double origin, Program *program) {
    program_bind(program, "noiseCells", land->noise_cells, SAMPLER_NEAREST);
    program_bind(program, "noiseSlices", land->noise_slices, (Sampler){FILTER_LINEAR, .repeats = true});
    program_bind(program, "heightMap", land->height_map, SAMPLER_NEAREST);
    program_set(program, "courseOrigin", remainder(origin, COURSE_PERIOD));
    program_set(program, "noiseOrigin", remainder(origin, NOISE_PERIOD));
}

// A compute shader, the images that it writes and reads, and how often it runs along each axis.
typedef struct {
    const char *shader;
    Texture *baked, *volume;
    int runs[3];
} Bake;

static bool run(const Land *land, Bake bake) {
    g_autoptr(Program) program = program_builtin(bake.baked->device, (Builtin){.name = bake.shader});
    if (!program) return false;
    land_bind(land, land->origin, program);
    program_bind(program, "baked", bake.baked, SAMPLER_NEAREST);
    program_bind(program, "volume", bake.volume, SAMPLER_NEAREST);
    draw_compute(program, bake.runs[0], bake.runs[1], bake.runs[2]);
    return true;
}

static bool bake_noise(const Land *land) {
    const int side = NOISE_SIDE, blocks = NOISE_SIDE / 2;
    g_autoptr(Texture) volume = new_noise(land->noise_cells->device, SHAPE_3D, TEXELS_R8, side);
    if (!volume) return false;
    const Bake bakes[] = {
        {.shader = "canyon/noise_volume.comp", .baked = volume, .runs = {blocks, blocks, blocks}},
        {.shader = "canyon/noise_cells.comp",
         .baked = land->noise_cells,
         .volume = volume,
         .runs = {side, side, 1}},
        {.shader = "canyon/noise_slices.comp",
         .baked = land->noise_slices,
         .runs = {side, side, SLICE_COUNT}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bakes); i++)
        if (!run(land, bakes[i])) return false;
    return true;
}

bool land_bake(Land *land, double origin) {
    if (land->baked && origin == land->origin) return true;
    if (!land->baked && !bake_noise(land)) return false;
    land->origin = origin;
    Bake map = {.shader = "canyon/height_map.comp",
                .baked = land->height_map,
                .runs = {MAP_WIDTH, MAP_LENGTH / MAP_GROUP_LENGTH, 1}};
    return land->baked = run(land, map);
}
