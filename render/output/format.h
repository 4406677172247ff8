// The formats that can be written, chosen by a file's extension.
#pragma once

#include "base/size.h"
#include "base/timing.h"
#include "image/frame.h"
#include "media/sound.h"

typedef enum {
    FORMAT_LOSSY = 1 << 0,     // takes --quality, if its encoder does
    FORMAT_DEEP = 1 << 1,      // takes --depth
    FORMAT_ANY_CODEC = 1 << 2, // takes --codec
    FORMAT_JOINS = 1 << 3,     // parts can be joined, so it can be sharded and resumed
    FORMAT_STREAMS = 1 << 4,   // frames are written raw as they come, so it can be sharded and piped
    FORMAT_ALPHA = 1 << 5,     // takes --alpha
} FormatAbility;

// How a file starts, which tells a cut-short one from a foreign one.
typedef struct {
    size_t offset;         // of the signature
    const char *signature; // that every such file has
    const char *pixels;    // the marker that comes before any pixels; NULL for EXR, which has none
} FileLayout;

typedef struct PictureCodec PictureCodec;

typedef struct {
    const char *extension;
    unsigned abilities;
    const FileLayout *layout; // for formats that --resume reads back
    // Where a file holds one frame, and numbered files make a sequence:
    const PictureCodec *picture;
    PixelFormat pixels; // without --depth
    // Where FFmpeg does the writing, its names. The encoder chooses the pixels.
    const char *muxer, *encoder, *sound_encoder;
    // Where a file cannot play at every rate:
    int most_fps, most_seconds_per_frame;
} Format;

// Everything that decides how frames become a file's bytes.
typedef struct {
    const Format *format;
    const char *codec; // NULL for the format's own encoder
    int quality;       // 0 to 100; negative for the default
    Size size;
    Rational rate;
    bool has_alpha;
    Sound *sound; // borrowed; NULL for none
} Encoding;

// "-" is Y4M. Letter case does not matter.
const Format *format_of(const char *path);

// Fails unless a file of this format can play at that rate.
bool format_check_rate(const Format *format, Rational rate);

static inline bool format_can(const Format *format, FormatAbility ability) {
    return format->abilities & ability;
}
static inline bool format_is_picture(const Format *format) { return format->picture != NULL; }
