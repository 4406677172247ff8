#include "scenes/shader/channels/channel.h"

#include "base/failure.h"
#include "scenes/shader/channels/kinds.h"

bool channel_parse_number(const char *text, int *number) {
    guint64 read;
    if (!g_ascii_string_to_unsigned(text, 10, 0, NUMBERED_CHANNELS - 1, &read, NULL)) return false;
    *number = (int)read;
    return true;
}

void channel_set(Channel *channel, const ChannelKind *kind, char *text) {
    g_free(channel->text);
    *channel = (Channel){.pass = channel->pass,
                         .number = channel->number,
                         .role = channel->role,
                         .kind = kind,
                         .shape = kind->shape,
                         .sampler = kind->sampler,
                         .flips = true};
    channel->text = text;
}

void channel_clear(Channel *channel) {
    g_free(channel->text);
    g_free(channel->peaks);
    texture_free(channel->texture);
    program_free(channel->painter);
}

void channel_copy(Channel *channel, const Channel *from) {
    const Channel place = *channel;
    g_free(channel->text);
    *channel = *from;
    channel->pass = place.pass;
    channel->number = place.number;
    channel->text = g_strdup(from->text);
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
    channel->chosen.filter |= is(word, "nearest") || is(word, "linear") || is(word, "mipmap");
    channel->chosen.wrap |= is(word, "repeat") || is(word, "clamp");
    channel->chosen.flip |= is(word, "flip") || is(word, "noflip");
    return true;
}

const char *channel_sampler_type(const Channel *channel) {
    return channel->shape == SHAPE_CUBE ? "samplerCube"
           : channel->shape == SHAPE_3D ? "sampler3D"
                                        : "sampler2D";
}

static void apply_role(Channel *channel) {
    const ChannelRole *role = &channel->role;
    if (channel->buffer || channel->shape != SHAPE_2D) return;
    if (role->sampler && !channel->chosen.filter) channel->sampler.filter = role->sampler->filter;
    if (role->sampler && !channel->chosen.wrap) channel->sampler.repeats = role->sampler->repeats;
    if (role->top_row_first && !channel->chosen.flip) channel->flips = false;
}

static void hash_connection(const Channel *channel, const Media *media) {
    const ChannelKind *kind = channel->kind;
    // Stored goldens and half-finished jobs are known by a hash of this very text.
    g_autofree char *connection = g_strdup_printf(
        "%d %d: %d %d %u %d %d %d\n", channel->pass->hash_number, channel->number, kind->hash_number,
        channel->buffer ? channel->buffer->layout.hash_number : 0, channel->media_number,
        channel->sampler.filter, channel->sampler.repeats, channel->flips);
    g_checksum_update(media->sum, (const guchar *)connection, -1);
}

bool channel_load(Channel *channel, Media *media) {
    if (channel->kind == &channel_audio && channel->role.sound_form >= SOUND_MAGNITUDES)
        channel->kind = &channel_spectrum;
    const ChannelKind *kind = channel->kind;
    if (!kind) return true;
    if (kind->load && !kind->load(channel, media)) return channel_prefix_failure(channel);
    if (kind->hash_number != 0) hash_connection(channel, media);
    apply_role(channel); // which follows from the source, so it adds nothing to the hash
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

double channel_seconds(const Channel *channel, Rational rate) {
    return channel->kind && channel->kind->duration ? rational_value(channel->kind->duration(channel, rate))
                                                    : 0;
}

double channel_time(const Channel *channel, const Shot *shot) {
    const ChannelKind *kind = channel->kind;
    if (!kind || !kind->duration) return 0;
    double length = channel_seconds(channel, shot->rate);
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

bool channel_show_row(Channel *channel, Device *device, const float *row, int width) {
    if (!channel_make_texture(channel, device, (TextureLayout){.format = TEXELS_RGBA32F, .size = {width, 1}}))
        return false;
    g_autofree float *texels = g_new(float, 4L * width);
    for (int x = 0; x < width; x++) {
        float others = channel->role.sound_form < SOUND_MAGNITUDES ? row[x] : 0;
        memcpy(texels + 4L * x, (float[]){row[x], others, others, 1}, sizeof(float[4]));
    }
    texture_write(channel->texture, 0, (Texels){TEXELS_RGBA32F, texels, (ptrdiff_t)sizeof(float[4]) * width});
    return true;
}

const char *channel_name(const Channel *channel) {
    g_autofree char *numbered = g_strdup_printf("iChannel%d", channel->number);
    return channel->role.name ? channel->role.name : g_intern_string(numbered);
}

bool channel_fail_empty(const Channel *channel) {
    const TargetLayout *pass = channel->pass;
    const char *name = channel_name(channel);
    g_autofree char *numbered =
        g_strdup_printf("%.*s%d", pass->kind != TARGET_IMAGE && pass->letter, &pass->letter, channel->number);
    const char *option = g_str_has_prefix(name, "iChannel") ? numbered : name;
    if (channel->role.lack)
        fail(STATUS_BAD_INPUT, "%s; --channel %s=FILE can give a picture in its place", channel->role.lack,
             option);
    else if (channel->number >= NUMBERED_CHANNELS)
        fail(STATUS_BAD_INPUT, "%s is read but holds nothing; give --channel %s=FILE", name, option);
    else
        fail(
            STATUS_BAD_INPUT,
            "%s is read but holds nothing; add '//! channel %d FILE', or give --channel %s=FILE (or %s=none for black)",
            name, channel->number, option, option);
    return channel_prefix_failure(channel);
}

bool channel_prefix_failure(const Channel *channel) {
    return failure_prefix("%s, %s", channel->pass->name, channel_name(channel));
}
