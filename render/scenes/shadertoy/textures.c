#include "scenes/shadertoy/textures.h"

#include "base/failure.h"

static const Size KEYBOARD_SIZE = {256, 3};

static void survey(const Plan *plan, bool used[BUFFERS], bool mipmapped[BUFFERS]) {
    for (const Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        if (pass->slot != SLOT_IMAGE) used[pass->slot] = true;
        for (const Input *input = pass->inputs; input < pass->inputs + CHANNELS; input++) {
            if (input->kind != INPUT_BUFFER) continue;
            used[input->buffer] = true;
            mipmapped[input->buffer] |= input->filter == FILTER_MIPMAP;
        }
    }
}

double buffers_bytes_per_pixel(const Plan *plan) {
    const double pair = 2 * sizeof(float[4]), with_mipmaps = 4.0 / 3;
    bool used[BUFFERS] = {0}, mipmapped[BUFFERS] = {0};
    survey(plan, used, mipmapped);
    double bytes = 0;
    for (int i = 0; i < BUFFERS; i++) bytes += used[i] * pair * (mipmapped[i] ? with_mipmaps : 1);
    return bytes;
}

// llvmpipe filters 8-bit texels to 8-bit results, which shows as steps; 16 bits hold the same values.
static Texture *upload(Device *device, const Input *input) {
    const Frame *picture = input->picture;
    Texture *texture = texture_new(device, (TextureLayout){"picture", TEXELS_RGBA16, picture->size,
                                                           .mipmapped = input->filter == FILTER_MIPMAP});
    if (!texture) return NULL;
    texture_write(texture, 0,
                  (Texels){.format = picture->format == PIXELS_16 ? TEXELS_RGBA16 : TEXELS_RGBA8,
                           .first_row = frame_row(picture, input->flips ? picture->size.height - 1 : 0),
                           .stride = input->flips ? -picture->stride : picture->stride});
    texture_update_mipmaps(texture);
    return texture;
}

static Texture *idle_keyboard(Device *device) {
    Texture *keys =
        texture_new(device, (TextureLayout){"keyboard", .format = TEXELS_R8, .size = KEYBOARD_SIZE});
    if (keys) texture_clear(keys, (float[4]){0});
    return keys;
}

bool textures_create(Textures *textures, Device *device, const Plan *plan, Size size) {
    bool used[BUFFERS] = {0}, mipmapped[BUFFERS] = {0};
    survey(plan, used, mipmapped);
    for (int i = 0; i < BUFFERS; i++) {
        if (!used[i]) continue;
        TextureLayout layout = {slot_name(i), TEXELS_RGBA32F, size, .mipmapped = mipmapped[i]};
        textures->buffers[i] = (Buffer){texture_new(device, layout), texture_new(device, layout)};
        if (!textures->buffers[i].latest || !textures->buffers[i].next) return false;
    }
    textures_reset(textures);
    for (const Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++)
        for (int channel = 0; channel < CHANNELS; channel++) {
            const Input *input = &pass->inputs[channel];
            if (input->kind != INPUT_TEXTURE && input->kind != INPUT_KEYBOARD) continue;
            Texture *texture = input->kind == INPUT_TEXTURE ? upload(device, input) : idle_keyboard(device);
            if (!texture) return failure_prefix("%s, iChannel%d", slot_name(pass->slot), channel);
            textures->channels[pass->slot][channel] = texture;
        }
    return true;
}

void textures_destroy(Textures *textures) {
    for (Buffer *buffer = textures->buffers; buffer < textures->buffers + BUFFERS; buffer++) {
        texture_free(buffer->latest);
        texture_free(buffer->next);
    }
    for (int slot = 0; slot < MOST_PASSES; slot++)
        for (int channel = 0; channel < CHANNELS; channel++) texture_free(textures->channels[slot][channel]);
}

void textures_reset(const Textures *textures) {
    for (const Buffer *buffer = textures->buffers; buffer < textures->buffers + BUFFERS; buffer++) {
        if (!buffer->latest) continue;
        texture_clear(buffer->latest, (float[4]){0});
        texture_clear(buffer->next, (float[4]){0});
        texture_update_mipmaps(buffer->latest);
    }
}

void buffer_swap(Buffer *buffer) {
    *buffer = (Buffer){buffer->next, buffer->latest};
    texture_update_mipmaps(buffer->latest);
}

const Texture *textures_channel(const Textures *textures, const Pass *pass, int channel) {
    const Input *input = &pass->inputs[channel];
    return input->kind == INPUT_BUFFER ? textures->buffers[input->buffer].latest
                                       : textures->channels[pass->slot][channel];
}
