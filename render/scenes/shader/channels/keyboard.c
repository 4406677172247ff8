// A column for each key, and rows for held, just pressed and toggled. Nobody types, so all are zero.
#include "scenes/shader/channels/kinds.h"

static bool update(Channel *channel, Device *device, const Shot *shot G_GNUC_UNUSED) {
    if (channel->texture) return true;
    channel->texture =
        texture_new(device, (TextureLayout){.label = "keyboard", .format = TEXELS_R8, .size = {256, 3}});
    if (channel->texture) texture_clear(channel->texture, (float[4]){0});
    return channel->texture != NULL;
}

const ChannelKind channel_keyboard = {
    .noun = "keyboard", .sampler.filter = FILTER_LINEAR, .hash_number = 4, .update = update};
