// The kinds of channel. Each has a file of its own in this folder.
#pragma once

#include "scenes/shader/channels/channel.h"

extern const ChannelKind channel_black;    // holds nothing, by choice
extern const ChannelKind channel_keyboard; // with no key down
extern const ChannelKind channel_buffer;
void channel_set_buffer(Channel *channel, Target *buffer);

// Media, whose `text` is a file.
extern const ChannelKind channel_picture, channel_cube, channel_volume;
extern const ChannelKind channel_video, channel_numbered, channel_audio;
extern const ChannelKind channel_spectrum; // what sound becomes for a role that wants its magnitudes

// What is drawn for missing media under --stand-ins.
extern const ChannelKind stand_in_picture, stand_in_cube, stand_in_volume, stand_in_video, stand_in_audio;

// The six files of a cube map are NAME.EXT and NAME_1.EXT to NAME_5.EXT, or have their sides' names in the
// place of a {}. The caller frees the result.
char *cube_face_path(const char *first, int face);

// For the kinds that read pictures: adds one's pixels to a hash.
void picture_hash(const Frame *picture, GChecksum *sum);
