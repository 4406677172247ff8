#include "scenes/shader/channels/files.h"

#include "base/text_file.h"
#include "media/media_file.h"
#include "media/numbered.h"
#include "scenes/shader/channels/kinds.h"

bool channel_set_file(Channel *channel, const char *path, bool as_cube) {
    static const ChannelKind *const kinds[] = {[MEDIA_PICTURE] = &channel_picture,
                                               [MEDIA_VOLUME] = &channel_volume,
                                               [MEDIA_VIDEO] = &channel_video,
                                               [MEDIA_SOUND] = &channel_audio};
    bool is_numbered = numbered_is_pattern(path);
    MediaKind kind = MEDIA_PICTURE;
    g_autofree char *first = as_cube ? cube_face_path(path, 0) : g_strdup(path);
    if (!is_numbered && !media_identify(first, &kind)) return channel_prefix_failure(channel);
    channel_set(channel,
                as_cube       ? &channel_cube
                : is_numbered ? &channel_numbered
                              : kinds[kind],
                g_strdup(path));
    channel->stock = stock_find(path);
    channel->flips = !as_cube; // a cube's faces are upright as they are stored
    return true;
}

void channel_set_missing(Channel *channel, const ChannelKind *kind, const char *source) {
    channel_set(channel, kind, g_strdup(source));
    channel->stock = stock_find(source);
    channel->flips = kind != &channel_cube;
    channel->is_missing = !stock_can_be_made(channel->stock);
    if (!channel->is_missing) *channel->text = '\0';
}

static const ChannelKind *kind_by_name(const char *name) {
    static const struct {
        const char *ending;
        const ChannelKind *kind;
    } rows[] = {{"\\.(mp3|flac|wav|ogg|opus|m4a|aac|aiff?)$", &channel_audio},
                {"\\.(mp4|mkv|mov|webm|ogv|avi|gif)$", &channel_video},
                {"\\.bin$", &channel_volume}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_regex_match_simple(rows[i].ending, name, G_REGEX_CASELESS, 0)) return rows[i].kind;
    return &channel_picture;
}

static bool is_whole(const char *path, bool as_cube) {
    for (int face = 0; path && face < (as_cube ? CUBE_FACES : 1); face++) {
        g_autofree char *file = cube_face_path(path, face);
        if (!file_is_there(file)) return !as_cube && numbered_is_pattern(path);
    }
    return path != NULL;
}

bool channel_find_file(Channel *channel, const Media *media, const char *path, const char *name,
                       const ChannelKind *expected) {
    bool as_cube = expected == &channel_cube;
    if (is_whole(path, as_cube)) return channel_set_file(channel, path, as_cube);
    g_autofree char *elsewhere = media_find(media, name);
    if (is_whole(elsewhere, as_cube)) return channel_set_file(channel, elsewhere, as_cube);
    channel_set_missing(channel, expected ? expected : kind_by_name(name), name);
    return true;
}
