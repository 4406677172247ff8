#include "scenes/shader/channels/channel.h"

#include "base/failure.h"

void channel_set(Channel *channel, const ChannelKind *kind, char *text) {
    g_free(channel->text);
    *channel = (Channel){.pass = channel->pass,
                         .number = channel->number,
                         .kind = kind,
                         .sampler = kind->sampler,
                         .flips = true};
    channel->text = text;
}

void channel_clear(Channel *channel) {
    g_free(channel->text);
    texture_free(channel->texture);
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

bool channel_load(Channel *channel, Media *media, Scene *scene) {
    const ChannelKind *kind = channel->kind;
    if (!kind) return true;
    if (kind->load && !kind->load(channel, media, scene)) return false;
    if (kind->hash_number == 0) return true;

    // Stored goldens and half-finished jobs are known by a hash of this very text.
    g_autofree char *connection = g_strdup_printf(
        "%d %d: %d %d %u %d %d %d\n", channel->pass->hash_number, channel->number, kind->hash_number,
        channel->buffer ? channel->buffer->layout.hash_number : 0, channel->media_number,
        channel->sampler.filter, channel->sampler.repeats, channel->flips);
    g_checksum_update(scene->sources, (const guchar *)connection, -1);
    return true;
}

bool channel_start(Channel *channel, Device *device) {
    if (!channel->kind || !channel->kind->start) return true;
    channel->texture = channel->kind->start(channel, device);
    return channel->texture || channel_prefix_failure(channel);
}

const Texture *channel_texture(Channel *channel, const Shot *shot) {
    const ChannelKind *kind = channel->kind;
    return kind && kind->texture_at ? kind->texture_at(channel, shot) : channel->texture;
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
