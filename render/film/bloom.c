#include "film/bloom.h"

#include "device/draw.h"

enum { SMALLEST_LEVEL_SIDE = 8 };

static Program *compile_down(Device *device, const char *preamble) {
    return program_builtin(device, (Builtin){.name = "film/bloom_down.frag", .preamble = preamble});
}

bool bloom_create(Bloom *bloom, Device *device, Size size) {
    do {
        size = size_scaled(size, 0.5);
        Texture *level =
            texture_new(device, (TextureLayout){.label = "bloom", .format = TEXELS_RGBA32F, .size = size});
        if (!level) return false;
        bloom->levels[bloom->count++] = level;
    } while (bloom->count < MOST_BLOOM_LEVELS && MIN(size.width, size.height) / 2 >= SMALLEST_LEVEL_SIDE);

    bloom->bright = compile_down(device, "const bool FIRST = true;");
    bloom->down = compile_down(device, "const bool FIRST = false;");
    bloom->up = program_builtin(device, (Builtin){.name = "film/bloom_up.frag"});
    return bloom->bright && bloom->down && bloom->up;
}

void bloom_destroy(Bloom *bloom) {
    while (bloom->count > 0) texture_free(bloom->levels[--bloom->count]);
    program_free(bloom->bright);
    program_free(bloom->down);
    program_free(bloom->up);
}

static bool resample(const Texture *source, Draw draw) {
    Size from = source->layout.size, to = draw.target->layout.size;
    program_bind(draw.program, "source", source, SAMPLER_LINEAR);
    program_set(draw.program, "size", to.width, to.height);
    program_set(draw.program, "texel", 1.0 / from.width, 1.0 / from.height);
    return draw_run(draw);
}

bool bloom_spread(const Bloom *bloom, const Texture *light) {
    Texture *const *levels = bloom->levels;
    bool ok = resample(light, (Draw){.program = bloom->bright, .target = levels[0]});
    for (int i = 1; ok && i < bloom->count; i++)
        ok = resample(levels[i - 1], (Draw){.program = bloom->down, .target = levels[i]});
    for (int i = bloom->count - 1; ok && i > 0; i--)
        ok = resample(levels[i], (Draw){.program = bloom->up, .target = levels[i - 1], .adds = true});
    return ok;
}
