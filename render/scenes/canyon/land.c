#include "scenes/canyon/land.h"

#include "device/draw.h"
#include "shaders/canyon/course.h"

#include <math.h>

void land_bind(const Land *land, double origin, Program *program) {
    program_bind(program, "noiseCells", land->noise_cells, SAMPLER_NEAREST);
    program_bind(program, "noiseSlices", land->noise_slices, (Sampler){FILTER_LINEAR, .repeats = true});
    program_bind(program, "landforms", land->landforms, SAMPLER_NEAREST);
    program_bind(program, "heightMap", land->height_map, SAMPLER_NEAREST);
    program_set(program, "courseOrigin", remainder(origin, COURSE_PERIOD));
    program_set(program, "noiseOrigin", remainder(origin, NOISE_PERIOD));
}

static Texture *new_texture(Device *device, const char *label, TexelFormat format, int width, int height) {
    return texture_new(device, (TextureLayout){.label = label, .format = format, .size = {width, height}});
}

static bool bake(const Land *land, Program *program, Texture *target) {
    if (!program || !target) return false;
    land_bind(land, land->origin, program);
    return draw_run((Draw){.program = program, .target = target});
}

static bool bake_noise(const Land *land, Device *device) {
    const int side = NOISE_SIDE / 2;
    g_autoptr(Texture) blocks = new_texture(device, "noise blocks", TEXELS_RG32UI, side, side * side);
    g_autoptr(Program) make_blocks = program_builtin(device, (Builtin){.name = "canyon/noise_blocks.frag"});
    g_autoptr(Program) make_cells = program_builtin(device, (Builtin){.name = "canyon/noise_cells.frag"});
    g_autoptr(Program) make_slices = program_builtin(device, (Builtin){.name = "canyon/noise_slices.frag"});
    if (make_cells) program_bind(make_cells, "blocks", blocks, SAMPLER_NEAREST);
    return bake(land, make_blocks, blocks) && bake(land, make_cells, land->noise_cells) &&
           bake(land, make_slices, land->noise_slices);
}

bool land_create(Land *land, Device *device) {
    *land = (Land){
        .noise_cells = new_texture(device, "noise cells", TEXELS_RG32UI, NOISE_SIDE, NOISE_SIDE * NOISE_SIDE),
        .noise_slices = new_texture(device, "noise slices", TEXELS_RGBA32F, NOISE_SIDE, NOISE_SIDE),
        .landforms = new_texture(device, "landforms", TEXELS_RGBA32F, MAP_LENGTH + 1, MAP_WIDTH + 1),
        .height_map = new_texture(device, "height map", TEXELS_RGBA32I, MAP_LENGTH, MAP_WIDTH),
        .survey = program_builtin(device, (Builtin){.name = "canyon/landforms.frag"}),
        .pack = program_builtin(device, (Builtin){.name = "canyon/height_map.frag"}),
    };
    return bake_noise(land, device);
}

void land_destroy(Land *land) {
    texture_free(land->noise_cells);
    texture_free(land->noise_slices);
    texture_free(land->landforms);
    texture_free(land->height_map);
    program_free(land->survey);
    program_free(land->pack);
}

bool land_move(Land *land, double origin) {
    if (land->is_mapped && origin == land->origin) return true;
    land->origin = origin;
    land->is_mapped = bake(land, land->survey, land->landforms) && bake(land, land->pack, land->height_map);
    return land->is_mapped;
}
