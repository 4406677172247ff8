#include "scenes/shader/channels/channel.h"

#include "base/failure.h"
#include "scenes/shader/channels/kinds.h"

void channel_set(Channel *channel, const ChannelKind *kind, char *text) {
    g_free(channel->text);
    *channel = (Channel){.pass = channel->pass,
                         .number = channel->number,
                         .kind = kind,
                         .shape = kind->shape,
                         .sampler = kind->sampler,
                         .flips = true};
    channel->text = text;
}

void channel_clear(Channel *channel) {
    g_free(channel->text);
    texture_free(channel->texture);
    program_free(channel->painter);
}

void channel_blacken(Channel *channel) {
    TextureShape shape = channel->shape;
    channel_set(channel, &channel_black, NULL);
    channel->shape = shape;
}

static bool is(const char *word, const char *expected) { return g_ascii_strcasecmp(word, expected) == 0; }

bool channel_adjust(Channel *channel, const char *word) {
    if (is(word, "nearest"))
        channel->sampler.filter = FILTER_NEAREST;
    else if (is(word, "linear"))
        channel->sampler.filter = FILTER_LINEAR;
    else if (is(word, "mipmap"))
        channel->sampler.filter = FILTER_MIPMAP;
    else if (is(word, "repeat") || is(word, "clamp"))
        channel->sampler.repeats = is(word, "repeat");
    else if (is(word, "flip") || is(word, "noflip"))
        channel->flips = is(word, "flip");
    else
        return false;
    return true;
}

const char *channel_sampler_type(const Channel *channel) {
    return channel->shape == SHAPE_CUBE ? "samplerCube"
           : channel->shape == SHAPE_3D ? "sampler3D"
                                        : "sampler2D";
}

bool channel_load(Channel *channel, Media *media) {
    const ChannelKind *kind = channel->kind;
    if (!kind) return true;
    if (kind->load && !kind->load(channel, media)) return channel_prefix_failure(channel);
    if (kind->hash_number == 0) return true;

    // Stored goldens and half-finished jobs are known by a hash of this very text.
    g_autofree char *connection = g_strdup_printf(
        "%d %d: %d %d %u %d %d %d\n", channel->pass->hash_number, channel->number, kind->hash_number,
        channel->buffer ? channel->buffer->layout.hash_number : 0, channel->media_number,
        channel->sampler.filter, channel->sampler.repeats, channel->flips);
    g_checksum_update(media->sum, (const guchar *)connection, -1);
    return true;
}

bool channel_open_file(Channel *channel, Media *media, const MediaReader *reader) {
    channel->content = media_open(media, channel->text, reader, &channel->media_number);
    return channel->content != NULL;
}

bool channel_update(Channel *channel, Device *device, const Shot *shot) {
    const ChannelKind *kind = channel->kind;
    return !kind || !kind->update || kind->update(channel, device, shot) || channel_prefix_failure(channel);
}

const Texture *channel_texture(const Channel *channel) {
    return channel->buffer ? channel->buffer->latest : channel->texture;
}

double channel_time(const Channel *channel, const Shot *shot) {
    const ChannelKind *kind = channel->kind;
    if (!kind || !kind->duration) return 0;
    double length = rational_value(kind->duration(channel, shot->rate));
    return length > 0 ? seconds_in_loop(shot_seconds(shot), length) : shot_seconds(shot) + kind->head_start;
}

bool channel_make_texture(Channel *channel, Device *device, TextureLayout layout) {
    // llvmpipe filters 8-bit texels to 8-bit results, which shows as steps; 16 bits hold the same values.
    if (layout.format == TEXELS_RGBA8 && device->kind != DEVICE_NATIVE) layout.format = TEXELS_RGBA16;
    layout.label = channel->kind->noun;
    layout.shape = channel->shape;
    layout.mipmapped = channel->sampler.filter == FILTER_MIPMAP;
    if (channel->texture && channel->texture->layout.format != layout.format)
        g_clear_pointer(&channel->texture, texture_free);
    return texture_renew(&channel->texture, device, layout);
}

bool channel_show(Channel *channel, Device *device, const Frame *picture, int layer) {
    TexelFormat format = texels_of_pixels(picture->format);
    if (!channel_make_texture(channel, device, (TextureLayout){.format = format, .size = picture->size}))
        return false;
    texture_write(channel->texture, layer,
                  (Texels){.format = format,
                           .first_row = frame_row(picture, channel->flips ? picture->size.height - 1 : 0),
                           .stride = channel->flips ? -picture->stride : picture->stride});
    if (layer == channel->texture->layout.layers - 1) texture_update_mipmaps(channel->texture);
    return true;
}

bool channel_fail_empty(const Channel *channel, const char *why) {
    const TargetLayout *pass = channel->pass;
    g_autofree char *name =
        g_strdup_printf("%.*s%d", pass->kind != TARGET_IMAGE, &pass->letter, channel->number);
    fail(STATUS_BAD_INPUT, "%s, or give --channel %s=FILE (or %s=none for black)", why, name, name);
    return channel_prefix_failure(channel);
}

bool channel_prefix_failure(const Channel *channel) {
    return failure_prefix("%s, iChannel%d", channel->pass->name, channel->number);
}
