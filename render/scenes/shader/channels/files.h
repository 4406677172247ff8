// Giving a channel a file, whose content decides its kind.
#pragma once

#include "scenes/shader/channels/channel.h"

// `as_cube` makes a picture the first face of a cube map. Fails if the file is no media.
bool channel_set_file(Channel *channel, const char *path, bool as_cube);

// For a file that a scene names. If it is not at `path`, which may be NULL, it is looked for by `name` in the media's
// folders, and may be left missing. `expected` is its kind then, or NULL to go by the name.
bool channel_find_file(Channel *channel, const Media *media, const char *path, const char *name,
                       const ChannelKind *expected);

// `source` says what it is, or where to get it.
void channel_set_missing(Channel *channel, const ChannelKind *kind, const char *source);
