// Media that a scene names and we cannot give it. It keeps the sampler for a picture that takes its place.
#include "scenes/shader/channels/kinds.h"

static bool load(Channel *channel, Media *media G_GNUC_UNUSED, Scene *scene G_GNUC_UNUSED) {
    return channel_fail_empty(channel, channel->text);
}

const ChannelKind channel_unavailable = {
    .sampler_type = "sampler2D",
    .sampler = {.filter = FILTER_MIPMAP, .repeats = true},
    .is_media = true,
    .load = load,
};
