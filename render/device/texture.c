#include "device/texture.h"

#include "device/engine.h"

size_t texel_bytes(TexelFormat format) {
    static const size_t bytes[] = {
        [TEXELS_R8] = 1,      [TEXELS_RGBA8] = 4,    [TEXELS_RGBA16] = 8,
        [TEXELS_RGBA16F] = 8, [TEXELS_RG32F] = 8,    [TEXELS_RGBA32F] = 16,
        [TEXELS_RG32UI] = 8,  [TEXELS_RGBA32I] = 16, [TEXELS_DEPTH] = 4,
    };
    return bytes[format];
}

TexelFormat texels_for_light(const Device *device) {
    return device->kind == DEVICE_NATIVE ? TEXELS_RGBA32F : TEXELS_RGBA16F;
}

Texture *texture_new(Device *device, TextureLayout layout) {
    if (layout.shape == SHAPE_2D) layout.layers = 1;
    if (layout.shape == SHAPE_CUBE) layout.layers = CUBE_FACES;
    int longest =
        MAX(MAX(layout.size.width, layout.size.height), layout.shape == SHAPE_3D ? layout.layers : 1);
    int levels = layout.mipmapped ? (int)g_bit_storage(longest) : 1;
    return device->engine->texture_new((Texture){.device = device, .layout = layout, .levels = levels});
}

void texture_free(Texture *texture) {
    if (texture) texture->device->engine->texture_free(texture);
}

bool texture_renew(Texture **texture, Device *device, TextureLayout layout) {
    if (*texture && size_equal((*texture)->layout.size, layout.size)) return true;
    texture_free(*texture);
    *texture = texture_new(device, layout);
    return *texture != NULL;
}

void texture_write(Texture *texture, int layer, Texels texels) {
    texture->device->engine->texture_write(texture, layer, texels);
}

void texture_clear(Texture *texture, const float colour[4]) {
    texture->device->engine->texture_clear(texture, colour);
}

void texture_update_mipmaps(Texture *texture) {
    if (texture->levels > 1) texture->device->engine->texture_update_mipmaps(texture);
}

bool texture_read(const Texture *texture, void *texels) {
    texture->device->engine->texture_read(texture, texels);
    return device_check(texture->device);
}
