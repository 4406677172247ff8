// A video's sound. Its packets lie on one grid from time 0, whichever frames a file holds, and each is encoded with
// the true sound around it. So the packets of files that were made apart can follow one another with no click.
#pragma once

#include "media/ffmpeg.h"
#include "media/sound.h"
#include "output/format.h"

// How long before and after its frames a file needs the sound.
enum { TRACK_MARGIN_SECONDS = 1 };

// What a file holds, in samples from time 0.
typedef struct {
    int64_t first;      // of its first packet, which may be early, to prime the decoder
    int64_t start, end; // of what is heard
} TrackSpan;

TrackSpan track_span(const AVCodecParameters *parameters, FrameRange frames, Rational rate);
int64_t track_packet_samples(const AVCodecParameters *parameters, const AVPacket *packet);

// Where a container gets its track's packets, in order from the span's first.
typedef struct {
    const AVCodecParameters *parameters;    // NULL for a file with no sound
    const AVPacket *(*next)(void *context); // NULL after a failure
    void *context;
} TrackSource;

typedef struct Track Track;

// Encodes `sound`, which it borrows and does not read until the first packet is asked for.
Track *track_open(Sound *sound, const Format *format, FrameRange frames, Rational rate);
void track_free(Track *track);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Track, track_free)

// `track` may be NULL.
TrackSource track_source(Track *track);
