// One input of a pass. Its kind says which sampler reads it, what it holds at a time, and how it is hashed.
#pragma once

#include "device/program.h"
#include "scenes/scene.h"
#include "scenes/shader/channels/media.h"
#include "scenes/shader/channels/stock.h"
#include "scenes/shader/target.h"

// Shadertoy has four. Users can name sixteen by number, and a pass may read as many. The rest are for what a dialect
// connects, and for samplers that are declared and never read.
enum { SHADERTOY_CHANNELS = 4, NUMBERED_CHANNELS = 16, MOST_READ_CHANNELS = 16, MOST_CHANNELS = 96 };

typedef struct Channel Channel;

// Any of the functions may be NULL.
typedef struct ChannelKind {
    const char *noun; // for messages
    TextureShape shape;
    Sampler sampler;                    // unless the scene chooses another
    const struct ChannelKind *stand_in; // only media have one, and --channel may put a file in their place
    int hash_number; // stands for it in the source hash, so it never changes; 0 leaves it out

    // Reads and checks what it holds, with no device.
    bool (*load)(Channel *channel, Media *media);
    // Makes the channel's own texture hold what this shot sees. It is called before each draw that may read it.
    bool (*update)(Channel *channel, Device *device, const Shot *shot);
    // Of what plays in a loop: its length in seconds, at that frame rate.
    Rational (*duration)(const Channel *channel, Rational rate);
    double head_start; // seconds that it has played at time 0
} ChannelKind;

// How a tool lays sound out in a texture.
typedef enum {
    SOUND_TWO_ROWS, // spectrum, then wave
    SOUND_COLOURS,  // one row, with the spectrum in red, the wave in green and the latest peaks in blue
    SOUND_SPECTRUM, // either alone, in grey
    SOUND_WAVE,
    SOUND_MAGNITUDES, // see media/spectrum.h for these three
    SOUND_SMOOTHED,
    SOUND_SUMMED,
} SoundForm;

// What a shader expects of a channel, whatever that is given to hold.
typedef struct {
    const char *name;       // of its sampler; interned, or NULL
    const Sampler *sampler; // for flat media, in the place of their kind's; may be NULL
    bool top_row_first;     // so they are not flipped
    bool is_optional;       // given nothing, it reads as black, with a remark
    const char *lack;       // why it cannot be drawn, if it is read and is given nothing; may be NULL
    SoundForm sound_form;
    int sound_width; // 0 for the form's own
} ChannelRole;

struct Channel {
    const TargetLayout *pass; // that reads it
    int number;
    ChannelRole role;
    struct {
        bool filter, wrap, flip;
    } chosen;                // by a sampler word, which comes before the role
    const ChannelKind *kind; // NULL until the scene gives one; reading it is then an error
    TextureShape shape;      // which decides the sampler's type
    Sampler sampler;
    bool flips;             // a picture's bottom row is at v = 0, so it comes out upright
    char *text;             // a file's path or, if it is missing, where to get it
    bool is_missing;        // so it must be unread, or get a stand-in, before it is loaded
    const StockItem *stock; // that the scene asked for; may be NULL
    Target *buffer;         // that it shows

    guint media_number; // of its file in Media
    void *content;      // that file, opened; owned by Media
    Texture *texture;   // its own
    Program *painter;   // that draws a stand-in
    uint8_t *peaks;     // of sound, up to the step that is shown, if its form has them
    int64_t shown;      // tells what that holds, for a kind that changes it
};

// False, with no failure, unless `text` is the number of a channel that users can name.
bool channel_parse_number(const char *text, int *number);

// Gives a channel a kind, with that kind's shape and sampler. Takes `text`, which may be NULL.
void channel_set(Channel *channel, const ChannelKind *kind, char *text);
void channel_clear(Channel *channel);

// Gives it what another pass's channel holds, before that is loaded.
void channel_copy(Channel *channel, const Channel *from);

// Makes it read as black, through the sampler that it had.
void channel_blacken(Channel *channel);

// Applies "nearest", "linear", "mipmap", "clamp", "repeat", "flip" or "noflip"; false for any other word.
bool channel_adjust(Channel *channel, const char *word);

static inline bool channel_holds_media(const Channel *channel) {
    return channel->kind && channel->kind->stand_in;
}
const char *channel_sampler_type(const Channel *channel);

// Loads what it holds, adds how it is connected to the media's hash, and applies its role.
bool channel_load(Channel *channel, Media *media);

// For a kind's `load`: sets `content` to the channel's file, which is opened unless another channel has it.
bool channel_open_file(Channel *channel, Media *media, const MediaReader *reader);

bool channel_update(Channel *channel, Device *device, const Shot *shot);

// Once it is updated. NULL reads as black.
const Texture *channel_texture(const Channel *channel);

// The length of what plays, or else 0.
double channel_seconds(const Channel *channel, Rational rate);

// The play position, or 0 for what does not play.
double channel_time(const Channel *channel, const Shot *shot);

// For a kind's `update`: makes the channel's texture, of `size` and `layers`, unless it has one like that.
bool channel_make_texture(Channel *channel, Device *device, TextureLayout layout);

// Likewise, and fills a layer with a picture, which it turns over if the channel flips.
bool channel_show(Channel *channel, Device *device, const Frame *picture, int layer);

// Likewise, with one row of numbers: in grey, or in red for magnitudes.
bool channel_show_row(Channel *channel, Device *device, const float *row, int width);

// Its sampler's name, or else iChannelN. It lasts for ever.
const char *channel_name(const Channel *channel);

// Fails, naming the pass and the channel, and saying how it could be filled.
bool channel_fail_empty(const Channel *channel);

// Puts the pass and the channel before the pending failure. Returns false.
bool channel_prefix_failure(const Channel *channel);
