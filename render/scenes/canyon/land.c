#include "scenes/canyon/land.h"

#include "device/program.h"
#include "device/target.h"
#include "shaders/canyon/course.h"

#include <math.h>

// Image units, and one texture unit, as the shaders declare them.
enum { WORK_IMAGE, NOISE_IMAGE, HEIGHT_IMAGE };
enum { SLICES_TEXTURE = 2, SLICE_COUNT = 2 };

static GLuint create_layers(GLenum kind, GLenum format, int layers) {
    GLuint texture;
    glCreateTextures(kind, 1, &texture);
    glTextureStorage3D(texture, 1, format, NOISE_SIDE, NOISE_SIDE, layers);
    return texture;
}

// An integer texture with a linear filter is incomplete, and reads as zero even as an image.
static GLuint unfiltered(GLuint texture) {
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static void bind_image(GLuint unit, GLuint texture, GLenum access, GLenum format) {
    glBindImageTexture(unit, texture, 0, GL_TRUE, 0, access, format);
}

// Runs an invocation for each x, y and z below those given.
static bool run(GLuint program, int x, int y, int z) {
    if (!program) return false;
    GLint group[3];
    glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group);
    glUseProgram(program);
    glDispatchCompute(x / group[0], y / group[1], z / group[2]);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
    return true;
}

static bool bake_noise(const Land *land, Device *gpu) {
    const int side = NOISE_SIDE, blocks = NOISE_SIDE / 2;
    GLuint volume = create_layers(GL_TEXTURE_3D, GL_R8, side);
    bind_image(WORK_IMAGE, volume, GL_WRITE_ONLY, GL_R8);
    bool ok = device_check(NULL) &&
              run(program_builtin(gpu, "canyon/noise_volume.comp", ""), blocks, blocks, blocks);

    bind_image(WORK_IMAGE, volume, GL_READ_ONLY, GL_R8UI);
    bind_image(NOISE_IMAGE, land->noise_cells, GL_READ_WRITE, GL_RG32UI);
    ok = ok && run(program_builtin(gpu, "canyon/noise_cells.comp", ""), side, side, 1);
    glDeleteTextures(1, &volume);

    bind_image(WORK_IMAGE, land->noise_slices, GL_WRITE_ONLY, GL_RG32F);
    return ok && run(program_builtin(gpu, "canyon/noise_slices.comp", ""), side, side, SLICE_COUNT);
}

bool land_create(Land *land) {
    *land = (Land){
        .noise_cells = unfiltered(create_layers(GL_TEXTURE_3D, GL_RG32UI, NOISE_SIDE)),
        .noise_slices = create_layers(GL_TEXTURE_2D_ARRAY, GL_RG32F, SLICE_COUNT),
        .height_map = unfiltered(texture_create(GL_RGBA32I, (Size){MAP_WIDTH, MAP_LENGTH})),
    };
    glTextureParameteri(land->noise_slices, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return device_check(NULL);
}

void land_destroy(Land *land) {
    if (land->noise_cells)
        glDeleteTextures(3, (GLuint[]){land->noise_cells, land->noise_slices, land->height_map});
}

void uniform_origin(GLuint program, double origin) {
    uniform_float(program, "courseOrigin", remainder(origin, COURSE_PERIOD));
    uniform_float(program, "noiseOrigin", remainder(origin, NOISE_PERIOD));
}

void land_bind(const Land *land) {
    glBindTextureUnit(SLICES_TEXTURE, land->noise_slices);
    bind_image(NOISE_IMAGE, land->noise_cells, GL_READ_ONLY, GL_RG32UI);
    bind_image(HEIGHT_IMAGE, land->height_map, GL_READ_ONLY, GL_RGBA32I);
}

bool land_bake(Land *land, Device *gpu, double origin) {
    if (land->baked && origin == land->origin) return true;
    GLuint program = program_builtin(gpu, "canyon/height_map.comp", "");
    if (!program || (!land->baked && !bake_noise(land, gpu))) return false;
    land_bind(land);
    bind_image(WORK_IMAGE, land->height_map, GL_WRITE_ONLY, GL_RGBA32I);
    uniform_origin(program, origin);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); // the last sample may still be reading the old map
    land->origin = origin;
    return land->baked = run(program, MAP_WIDTH, MAP_LENGTH / MAP_GROUP_LENGTH, 1);
}
