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
    bool has_timestamps; // if not, as in raw H.264, a frame's number stands for its timestamp

    GArray *keys, *timestamps; // the second only until it is finished
    int64_t first, end;        // timestamps
    AVRational tick;           // their unit, in seconds
    Rational rate;             // zero unless the frames keep to one
} Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);

// Takes the packets in the file's order. `number` counts them from 0.
void timeline_add(Timeline *timeline, const AVPacket *packet, int64_t number);

// `likely_rate` may be zero or wrong. The timing is added to `sum`.
void timeline_finish(Timeline *timeline, AVRational tick, AVRational likely_rate, GChecksum *sum);

// The frame on screen at `time`, in a loop, is the last whose timestamp is no more than this.
int64_t timeline_latest_shown(const Timeline *timeline, Rational time);

// Where to start decoding for that frame. It is the last key frame but one, since a decoder that starts at the last may
// need some frames to recover.
KeyFrame timeline_key_before(const Timeline *timeline, int64_t timestamp);
