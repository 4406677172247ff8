// What a pass last drew: this frame's if it came earlier in the frame, or else the frame before's.
#include "scenes/shader/channels/kinds.h"

static bool load(Channel *channel, Media *media G_GNUC_UNUSED) {
    channel->buffer->in_use = true;
    channel->buffer->mipmapped |= channel->sampler.filter == FILTER_MIPMAP;
    return true;
}

const ChannelKind channel_buffer = {
    .noun = "buffer", .sampler.filter = FILTER_LINEAR, .hash_number = 2, .load = load};

void channel_set_buffer(Channel *channel, Target *buffer) {
    channel_set(channel, &channel_buffer, NULL);
    channel->buffer = buffer;
    channel->shape = buffer->layout.shape;
}
