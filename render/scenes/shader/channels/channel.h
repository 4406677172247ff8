// One input of a pass. Its kind says which sampler reads it, what it holds at a time, and how it is hashed.
#pragma once

#include "device/program.h"
#include "scenes/scene.h"
#include "scenes/shader/target.h"

enum { MOST_CHANNELS = 4 };

typedef struct Channel Channel;

// The files that a scene's channels hold. Each is decoded and hashed once, however many read it.
typedef struct {
    GPtrArray *pictures; // Frames, in the order loaded
    GHashTable *numbers; // from a file's resolved path to its place in that order
} Media;

// Any of the functions may be NULL.
typedef struct {
    const char *sampler_type; // in GLSL
    Sampler sampler;          // unless the scene chooses another
    bool is_media;            // --channel may put a file in its place without naming the pass
    int hash_number;          // stands for it in the source hash, so it never changes; 0 leaves it out

    // Reads and checks what it holds, with no device. Files go into the scene's hash and inputs.
    bool (*load)(Channel *channel, Media *media, Scene *scene);
    // Makes the channel's own texture.
    Texture *(*start)(const Channel *channel, Device *device);
    // What it holds for this shot, if that is not simply its own texture.
    const Texture *(*texture_at)(Channel *channel, const Shot *shot);
} ChannelKind;

struct Channel {
    const TargetLayout *pass; // that reads it
    int number;
    const ChannelKind *kind; // NULL until the scene gives one; reading it is then an error
    Sampler sampler;
    bool flips;          // a picture's bottom row is at v = 0, so it comes out upright
    char *text;          // a file's path, or why the channel is unavailable
    Target *buffer;      // that it shows
    guint media_number;  // of its file in Media
    const void *content; // that file, decoded; owned by Media
    Texture *texture;    // its own, once started
};

// Gives a channel a kind, with that kind's sampler. Takes `text`, which may be NULL.
void channel_set(Channel *channel, const ChannelKind *kind, char *text);
void channel_clear(Channel *channel);

// Applies "nearest", "linear", "mipmap", "clamp", "repeat", "flip" or "noflip"; false for any other word.
bool channel_adjust(Channel *channel, const char *word);

// Loads what it holds, and adds how it is connected to the scene's hash.
bool channel_load(Channel *channel, Media *media, Scene *scene);
bool channel_start(Channel *channel, Device *device);

// NULL reads as black.
const Texture *channel_texture(Channel *channel, const Shot *shot);

// Fails, naming the pass and the channel, and saying how --channel could fill it.
bool channel_fail_empty(const Channel *channel, const char *why);

// Puts the pass and the channel before the pending failure. Returns false.
bool channel_prefix_failure(const Channel *channel);
