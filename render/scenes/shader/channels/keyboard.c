// A column for each key, and rows for held, just pressed and toggled. Nobody types, so all are zero.
#include "scenes/shader/channels/kinds.h"

static Texture *start(const Channel *channel G_GNUC_UNUSED, Device *device) {
    Texture *keys =
        texture_new(device, (TextureLayout){.label = "keyboard", .format = TEXELS_R8, .size = {256, 3}});
    if (keys) texture_clear(keys, (float[4]){0});
    return keys;
}

const ChannelKind channel_keyboard = {
    .sampler_type = "sampler2D",
    .sampler.filter = FILTER_LINEAR,
    .hash_number = 4,
    .start = start,
};
