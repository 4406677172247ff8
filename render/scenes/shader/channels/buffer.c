// What a pass last drew: this frame's if it came earlier in the frame, or else the frame before's.
#include "scenes/shader/channels/kinds.h"

static bool load(Channel *channel, Media *media G_GNUC_UNUSED, Scene *scene G_GNUC_UNUSED) {
    channel->buffer->in_use = true;
    channel->buffer->mipmapped |= channel->sampler.filter == FILTER_MIPMAP;
    return true;
}

static const Texture *texture_at(Channel *channel, const Shot *shot G_GNUC_UNUSED) {
    return channel->buffer->latest;
}

const ChannelKind channel_buffer = {
    .sampler_type = "sampler2D",
    .sampler.filter = FILTER_LINEAR,
    .hash_number = 2,
    .load = load,
    .texture_at = texture_at,
};
