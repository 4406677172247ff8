#include "scenes/canyon/land.h"

#include "device/draw.h"
#include "shaders/canyon/course.h"

#include <math.h>

enum { SLICE_COUNT = 2 };

static Texture *new_noise(Device *device, TextureShape shape, TexelFormat format, int layers) {
    Size size = {NOISE_SIDE, NOISE_SIDE};
    return texture_new(device, (TextureLayout){"noise", format, size, .shape = shape, .layers = layers});
}

bool land_create(Land *land, Device *device) {
    TextureLayout map = {"height map", .format = TEXELS_RGBA32I, .size = {MAP_WIDTH, MAP_LENGTH}};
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

// A compute shader, the images that it writes and reads, and its invocations along each axis.
typedef struct {
    const char *shader;
    Texture *baked, *volume;
    int x, y, z;
} Bake;

static bool run(const Land *land, Bake bake) {
    g_autoptr(Program) program = program_builtin(bake.baked->device, (Builtin){.name = bake.shader});
    if (!program) return false;
    land_bind(land, land->origin, program);
    program_bind(program, "baked", bake.baked, SAMPLER_NEAREST);
    program_bind(program, "volume", bake.volume, SAMPLER_NEAREST);
    draw_compute(program, bake.x, bake.y, bake.z);
    return true;
}

static bool bake_noise(const Land *land) {
    const int side = NOISE_SIDE, blocks = NOISE_SIDE / 2;
    g_autoptr(Texture) volume = new_noise(land->noise_cells->device, SHAPE_3D, TEXELS_R8, side);
    return volume && run(land, (Bake){"canyon/noise_volume.comp", volume, NULL, blocks, blocks, blocks}) &&
           run(land, (Bake){"canyon/noise_cells.comp", land->noise_cells, volume, side, side, 1}) &&
           run(land, (Bake){"canyon/noise_slices.comp", land->noise_slices, NULL, side, side, SLICE_COUNT});
}

bool land_bake(Land *land, double origin) {
    if (land->baked && origin == land->origin) return true;
    if (!land->baked && !bake_noise(land)) return false;
    land->origin = origin;
    Bake map = {
        "canyon/height_map.comp", land->height_map, NULL, MAP_WIDTH, MAP_LENGTH / MAP_GROUP_LENGTH, 1};
    return land->baked = run(land, map);
}
