#include "film/bloom.h"

#include "device/program.h"

enum { SMALLEST_LEVEL_SIDE = 8 };

bool bloom_create(Bloom *bloom, Device *gpu, Size size) {
    do {
        size = size_scaled(size, 0.5);
        if (!target_create(&bloom->levels[bloom->count++], GL_RGBA32F, size)) return false;
    } while (bloom->count < MOST_BLOOM_LEVELS && MIN(size.width, size.height) / 2 >= SMALLEST_LEVEL_SIDE);

    return (bloom->bright = program_builtin(gpu, "film/bloom_down.frag", "const bool FIRST = true;")) &&
           (bloom->down = program_builtin(gpu, "film/bloom_down.frag", "const bool FIRST = false;")) &&
           (bloom->up = program_builtin(gpu, "film/bloom_up.frag", ""));
}

void bloom_destroy(Bloom *bloom) {
    while (bloom->count > 0) target_destroy(&bloom->levels[--bloom->count]);
}

static GLuint aimed(GLuint program, const Target *from, const Target *to) {
    glBindTextureUnit(0, from->colour);
    uniform_vec2(program, "size", to->size.width, to->size.height);
    uniform_vec2(program, "texel", 1.0 / from->size.width, 1.0 / from->size.height);
    return program;
}

GLuint bloom_spread(const Bloom *bloom, const Target *light) {
    const Target *levels = bloom->levels;
    target_fill_heavy(&levels[0], aimed(bloom->bright, light, &levels[0]));
    for (int i = 1; i < bloom->count; i++)
        target_fill_heavy(&levels[i], aimed(bloom->down, &levels[i - 1], &levels[i]));

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = bloom->count - 1; i > 0; i--)
        target_fill(&levels[i - 1], aimed(bloom->up, &levels[i], &levels[i - 1]));
    glDisable(GL_BLEND);
    return levels[0].colour;
}
