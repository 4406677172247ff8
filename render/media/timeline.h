// When each frame of a video is shown, and where decoding can start.
#pragma once

#include "base/timing.h"
#include "media/ffmpeg.h"

typedef struct {
    int64_t timestamp, packet;
} KeyFrame;

typedef struct {
    int64_t count;
    Rational duration;
    bool has_timestamps; // that can be trusted; if not, see timeline_timestamp_of()

    GArray *keys, *timestamps; // the second only until it is finished
    GArray *decoding_times;    // NULL unless they rise, and are needed
    int64_t first, end;        // timestamps
    AVRational tick;           // their unit, in seconds
    Rational rate;             // zero unless the frames keep to one
} Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);

// Takes the packets in the file's order. `number` counts them from 0.
void timeline_add(Timeline *timeline, const AVPacket *packet, int64_t number);

// `likely_rate` may be zero or wrong. The timing is added to `sum`.
void timeline_finish(Timeline *timeline, const AVStream *stream, AVRational likely_rate, GChecksum *sum);

// For frames with no timestamps of their own, counted from the start. In AVI, they keep to the times at which
// packets are decoded. In raw H.264, or recordings that were put end to end, they just follow one another.
int64_t timeline_timestamp_of(const Timeline *timeline, int64_t number);

// The frame on screen at `time`, in a loop, is the last whose timestamp is no more than this.
int64_t timeline_latest_shown(const Timeline *timeline, Rational time);

// Where to start decoding for that frame. It is the last key frame but one, since a decoder that starts at the last may
// need some frames to recover.
KeyFrame timeline_key_before(const Timeline *timeline, int64_t timestamp);
