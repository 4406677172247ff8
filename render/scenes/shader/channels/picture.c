// A PNG or JPEG file.
#include "scenes/shader/channels/kinds.h"

#include "base/text_file.h"
#include "image/read.h"

static void hash_picture(GChecksum *sum, const Frame *picture) {
    g_autofree char *shape = g_strdup_printf("%dx%d %zu\n", picture->size.width, picture->size.height,
                                             pixel_bytes(picture->format));
    g_checksum_update(sum, (const guchar *)shape, -1);
    g_checksum_update(sum, picture->memory,
                      (gssize)(size_pixels(picture->size) * pixel_bytes(picture->format)));
}

static bool load(Channel *channel, Media *media, Scene *scene) {
    g_autofree char *resolved = path_real(channel->text);
    if (!resolved || !g_file_test(resolved, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *why = g_strdup_printf("there is no file %s; put a PNG or JPEG there", channel->text);
        return channel_fail_empty(channel, why);
    }
    if (!g_hash_table_contains(media->numbers, resolved)) {
        Frame *picture = image_read(channel->text, NULL);
        if (!picture) return channel_prefix_failure(channel);
        g_hash_table_insert(media->numbers, g_strdup(resolved), GUINT_TO_POINTER(media->pictures->len));
        g_ptr_array_add(media->pictures, picture);
        g_ptr_array_add(scene->inputs, g_strdup(resolved));
        hash_picture(scene->sources, picture);
    }
    channel->media_number = GPOINTER_TO_UINT(g_hash_table_lookup(media->numbers, resolved));
    channel->content = media->pictures->pdata[channel->media_number];
    return true;
}

// llvmpipe filters 8-bit texels to 8-bit results, which shows as steps; 16 bits hold the same values.
static Texture *start(const Channel *channel, Device *device) {
    const Frame *picture = channel->content;
    TexelFormat format = picture->format == PIXELS_16 ? TEXELS_RGBA16 : TEXELS_RGBA8;
    Texture *texture =
        texture_new(device, (TextureLayout){.label = "picture",
                                            .format = device->kind == DEVICE_NATIVE ? format : TEXELS_RGBA16,
                                            .size = picture->size,
                                            .mipmapped = channel->sampler.filter == FILTER_MIPMAP});
    if (!texture) return NULL;
    texture_write(texture, 0,
                  (Texels){.format = format,
                           .first_row = frame_row(picture, channel->flips ? picture->size.height - 1 : 0),
                           .stride = channel->flips ? -picture->stride : picture->stride});
    texture_update_mipmaps(texture);
    return texture;
}

const ChannelKind channel_picture = {
    .sampler_type = "sampler2D",
    .sampler = {.filter = FILTER_MIPMAP, .repeats = true},
    .is_media = true,
    .hash_number = 3,
    .load = load,
    .start = start,
};
