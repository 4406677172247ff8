#include "scenes/shader/target.h"

#define FULL_SIZE_FLOATS .kind = TARGET_BUFFER, .size.scale = 1, .format = TEXELS_RGBA32F

static const TargetLayout lettered[] = {
    {.name = "Buffer A", .letter = 'A', .hash_number = 0, FULL_SIZE_FLOATS},
    {.name = "Buffer B", .letter = 'B', .hash_number = 1, FULL_SIZE_FLOATS},
    {.name = "Buffer C", .letter = 'C', .hash_number = 2, FULL_SIZE_FLOATS},
    {.name = "Buffer D", .letter = 'D', .hash_number = 3, FULL_SIZE_FLOATS},
    {.name = "Image", .letter = 'I', .hash_number = 4, .kind = TARGET_IMAGE},
    {.name = "Cube A",
     .letter = 'X',
     .hash_number = 5,
     .kind = TARGET_CUBE,
     .size.fixed = {1024, 1024},
     .format = TEXELS_RGBA16F,
     .shape = SHAPE_CUBE},
    {.name = "Sound", .letter = 'S', .hash_number = 6, .kind = TARGET_SOUND},
};

const TargetLayout *target_lettered(char letter) {
    for (size_t i = 0; i < G_N_ELEMENTS(lettered); i++)
        if (lettered[i].letter == g_ascii_toupper(letter)) return &lettered[i];
    return NULL;
}

static bool has_textures(const Target *target) {
    return target->in_use && target->layout.kind < TARGET_IMAGE;
}

double target_bytes_per_pixel(const Target *target) {
    if (!has_textures(target)) return 0;
    double scale = target->layout.size.scale, pair = 2 * (double)texel_bytes(target->layout.format);
    return scale * scale * pair * (target->mipmapped ? 4.0 / 3 : 1);
}

bool target_start(Target *target, Device *device, Size size) {
    if (!has_textures(target)) return true;
    SizeRule rule = target->layout.size;
    TextureLayout layout = {.label = target->layout.name,
                            .format = target->layout.format,
                            .size = rule.scale > 0 ? size_scaled(size, rule.scale) : rule.fixed,
                            .shape = target->layout.shape,
                            .mipmapped = target->mipmapped};
    target->latest = texture_new(device, layout);
    target->next = texture_new(device, layout);
    if (!target->latest || !target->next) return false;
    target_reset(target);
    return true;
}

void target_free(Target *target) {
    texture_free(target->latest);
    texture_free(target->next);
    g_free(target);
}

void target_reset(const Target *target) {
    if (!has_textures(target)) return;
    texture_clear(target->latest, (float[4]){0});
    texture_clear(target->next, (float[4]){0});
    texture_update_mipmaps(target->latest);
}

void target_swap(Target *target) {
    Texture *drawn = target->next;
    target->next = target->latest;
    target->latest = drawn;
    texture_update_mipmaps(drawn);
}
