// A still picture.
#include "scenes/shader/channels/kinds.h"

#include "media/media_file.h"

void picture_hash(const Frame *picture, GChecksum *sum) {
    g_autofree char *shape = g_strdup_printf("%dx%d %zu\n", picture->size.width, picture->size.height,
                                             pixel_bytes(picture->format));
    g_checksum_update(sum, (const guchar *)shape, -1);
    g_checksum_update(sum, picture->memory,
                      (gssize)(size_pixels(picture->size) * pixel_bytes(picture->format)));
}

static void *hashed(Frame *picture, const Media *media) {
    if (picture) picture_hash(picture, media->sum);
    return picture;
}

static void *open_colours(const char *path, Media *media) { return hashed(media_read_picture(path), media); }

// A file with no path is the one that we can make. A picture in colour is the user's own, in the stock one's place.
static void *open_one_channel(const char *path, Media *media) {
    Frame *picture = *path ? media_read_picture(path) : stock_make_gray_noise();
    if (!picture || picture->format != PIXELS_8) return hashed(picture, media);
    uint8_t *end = picture->memory + 4 * size_pixels(picture->size), *texel = picture->memory;
    while (texel < end && texel[0] == texel[1] && texel[0] == texel[2]) texel += 4;
    if (texel == end)
        for (texel = picture->memory; texel < end; texel += 4) texel[1] = texel[2] = 0;
    return hashed(picture, media);
}

static bool load(Channel *channel, Media *media) {
    static const MediaReader colours = {open_colours, (GDestroyNotify)frame_free};
    static const MediaReader one_channel = {open_one_channel, (GDestroyNotify)frame_free};
    return channel_open_file(channel, media,
                             channel->stock && channel->stock->has_one_channel ? &one_channel : &colours);
}

static bool update(Channel *channel, Device *device, const Shot *shot G_GNUC_UNUSED) {
    return channel->texture || channel_show(channel, device, channel->content, 0);
}

const ChannelKind channel_picture = {
    .noun = "texture",
    .sampler = {.filter = FILTER_MIPMAP, .repeats = true},
    .stand_in = &stand_in_picture,
    .hash_number = 3,
    .load = load,
    .update = update,
};
