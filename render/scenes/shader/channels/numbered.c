// Numbered pictures, one for each frame, in a loop.
#include "scenes/shader/channels/kinds.h"

#include "media/media_file.h"
#include "media/numbered.h"

static void *open_pictures(const char *pattern, Media *media) {
    GPtrArray *paths = numbered_list(pattern, media->sum);
    for (guint i = 0; paths && i < paths->len; i++) media_note_input(media, paths->pdata[i]);
    return paths;
}

static bool load(Channel *channel, Media *media) {
    static const MediaReader reader = {open_pictures, (GDestroyNotify)g_ptr_array_unref};
    return channel_open_file(channel, media, &reader);
}

static bool update(Channel *channel, Device *device, const Shot *shot) {
    const GPtrArray *paths = channel->content;
    int64_t index = (frame_at(shot->time, shot->rate) % paths->len + paths->len) % paths->len;
    if (channel->texture && channel->shown == index) return true;
    channel->shown = index;
    g_autoptr(Frame) picture = media_read_picture(paths->pdata[index]);
    return picture && channel_show(channel, device, picture, 0);
}

static Rational duration(const Channel *channel, Rational rate) {
    return frame_time(((const GPtrArray *)channel->content)->len, rate);
}

const ChannelKind channel_numbered = {
    .noun = "numbered pictures",
    .sampler.filter = FILTER_LINEAR,
    .stand_in = &stand_in_video,
    .hash_number = 8,
    .load = load,
    .update = update,
    .duration = duration,
};
