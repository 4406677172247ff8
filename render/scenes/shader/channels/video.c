// A video, in a loop. All the samples of a frame see the picture that is on screen as it starts.
#include "scenes/shader/channels/kinds.h"

#include "media/clip.h"

static void *open_clip(const char *path, Media *media) { return clip_open(path, media->sum); }

static bool load(Channel *channel, Media *media) {
    static const MediaReader reader = {open_clip, (GDestroyNotify)clip_free};
    return channel_open_file(channel, media, &reader);
}

static bool update(Channel *channel, Device *device, const Shot *shot) {
    int64_t identity;
    if (!clip_seek(channel->content, shot->time, &identity)) return false;
    if (channel->texture && channel->shown == identity) return true;
    channel->shown = identity;
    g_autoptr(Frame) picture = clip_frame(channel->content);
    return picture && channel_show(channel, device, picture, 0);
}

static Rational duration(const Channel *channel, Rational rate G_GNUC_UNUSED) {
    return clip_duration(channel->content);
}

const ChannelKind channel_video = {
    .noun = "video",
    .sampler.filter = FILTER_LINEAR,
    .stand_in = &stand_in_video,
    .hash_number = 7,
    .load = load,
    .update = update,
    .duration = duration,
};
