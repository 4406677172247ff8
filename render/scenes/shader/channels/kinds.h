// The kinds of channel. Each has a file of its own in this folder.
#pragma once

#include "scenes/shader/channels/channel.h"

extern const ChannelKind channel_black;       // holds nothing, by choice
extern const ChannelKind channel_buffer;      // set `buffer` too
extern const ChannelKind channel_keyboard;    // with no key down
extern const ChannelKind channel_picture;     // `text` is the file
extern const ChannelKind channel_unavailable; // `text` says why; an error unless --channel replaces it
