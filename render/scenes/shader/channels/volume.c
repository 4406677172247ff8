// A 3D texture. It is never flipped.
#include "scenes/shader/channels/kinds.h"

#include "media/volume.h"

typedef struct {
    Frame *stack;
    int depth;
} Volume;

static void *open_volume(const char *path, Media *media) {
    Volume volume = {0};
    if (!(volume.stack = volume_read(path, &volume.depth))) return NULL;
    picture_hash(volume.stack, media->sum);
    g_checksum_update(media->sum, (const guchar *)&(int32_t){GINT32_TO_LE(volume.depth)}, sizeof(int32_t));
    return g_memdup2(&volume, sizeof volume);
}

static void close_volume(void *volume) {
    frame_free(((Volume *)volume)->stack);
    g_free(volume);
}

static bool load(Channel *channel, Media *media) {
    static const MediaReader reader = {open_volume, close_volume};
    return channel_open_file(channel, media, &reader);
}

static bool update(Channel *channel, Device *device, const Shot *shot G_GNUC_UNUSED) {
    if (channel->texture) return true;
    const Volume *volume = channel->content;
    const Frame *stack = volume->stack;
    TextureLayout layout = {.format = texels_of_pixels(stack->format),
                            .size = {stack->size.width, stack->size.height / volume->depth},
                            .layers = volume->depth};
    if (!channel_make_texture(channel, device, layout)) return false;
    for (int layer = 0; layer < volume->depth; layer++)
        texture_write(channel->texture, layer,
                      (Texels){.format = layout.format,
                               .first_row = stack->memory - stack->stride * layout.size.height * layer,
                               .stride = -stack->stride});
    texture_update_mipmaps(channel->texture);
    return true;
}

const ChannelKind channel_volume = {
    .noun = "volume",
    .shape = SHAPE_3D,
    .sampler = {.filter = FILTER_MIPMAP, .repeats = true},
    .stand_in = &stand_in_volume,
    .hash_number = 6,
    .load = load,
    .update = update,
};
