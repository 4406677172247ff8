#include "media/timeline.h"

#include <math.h>

enum { USUAL_RATE = 25, MICROSECONDS = 1000000 };

Timeline *timeline_new(void) {
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.has_timestamps = true,
                           .keys = g_array_new(false, false, sizeof(KeyFrame)),
                           .timestamps = g_array_new(false, false, sizeof(int64_t)),
                           .decoding_times = g_array_new(false, false, sizeof(int64_t)),
                           .first = INT64_MAX,
                           .end = INT64_MIN};
    return timeline;
}

void timeline_free(Timeline *timeline) {
    g_array_unref(timeline->keys);
    g_clear_pointer(&timeline->timestamps, g_array_unref);
    g_clear_pointer(&timeline->decoding_times, g_array_unref);
    g_free(timeline);
}

static bool is_timestamp(int64_t number) { return number > -(INT64_C(1) << 60) && number < INT64_C(1) << 60; }

static void note_decoding_time(Timeline *timeline, int64_t time) {
    GArray *times = timeline->decoding_times;
    if (times && is_timestamp(time) &&
        (times->len == 0 || time > g_array_index(times, int64_t, times->len - 1)))
        g_array_append_val(times, time);
    else
        g_clear_pointer(&timeline->decoding_times, g_array_unref);
}

// A recording may start with frames that lean on earlier ones, and an edited file hides some. Neither are shown.
void timeline_add(Timeline *timeline, const AVPacket *packet, int64_t number) {
    GArray *keys = timeline->keys;
    bool is_key = packet->flags & AV_PKT_FLAG_KEY;
    bool starts_again =
        is_key && keys->len > 0 && packet->pts <= g_array_index(keys, KeyFrame, keys->len - 1).timestamp;
    timeline->has_timestamps &= is_timestamp(packet->pts) && !starts_again;
    KeyFrame frame = {.timestamp = packet->pts, .packet = number};
    if (is_key) g_array_append_val(keys, frame);
    if (keys->len == 0 || packet->flags & AV_PKT_FLAG_DISCARD) return;
    if (timeline->has_timestamps && packet->pts < g_array_index(keys, KeyFrame, 0).timestamp) return;
    timeline->count++;
    note_decoding_time(timeline, packet->dts);
    if (!timeline->has_timestamps) return;
    g_array_append_val(timeline->timestamps, packet->pts);
    timeline->first = MIN(timeline->first, packet->pts);
    timeline->end = MAX(timeline->end, packet->pts + CLAMP(packet->duration, 1, INT32_MAX));
}

int64_t timeline_timestamp_of(const Timeline *timeline, int64_t number) {
    const GArray *times = timeline->decoding_times;
    return times ? g_array_index(times, int64_t, MIN(number, times->len - 1)) : number;
}

// A frame comes out `delay` packets after it went in. Decoding always starts at the first key frame.
static void make_timestamps(Timeline *timeline, int delay, AVRational likely_rate) {
    if (timeline->count < 2) g_clear_pointer(&timeline->decoding_times, g_array_unref);
    GArray *times = timeline->decoding_times;
    for (int i = 0; times && i < delay; i++) {
        const int64_t *last = &g_array_index(times, int64_t, times->len - 1);
        int64_t next = *last + MIN(*last - last[-1], INT32_MAX);
        g_array_append_val(times, next);
        g_array_remove_index(times, 0);
    }
    if (!timeline->decoding_times) timeline->tick = av_inv_q(likely_rate);
    g_array_set_size(timeline->keys, 1);
    g_array_set_size(timeline->timestamps, timeline->count);
    for (int64_t i = 0; i < timeline->count; i++)
        g_array_index(timeline->timestamps, int64_t, i) = timeline_timestamp_of(timeline, i);
    timeline->first = timeline_timestamp_of(timeline, 0);
    timeline->end = timeline_timestamp_of(timeline, MAX(timeline->count - 1, 0)) + 1;
}

// Containers round timestamps, Matroska to milliseconds. If all are within a tick of a rate's, they are that rate's.
// Returns how many frames of that rate the video lasts, or 0.
static int64_t frames_at_rate(const Timeline *timeline, AVRational rate) {
    double ticks_per_frame = 1 / (av_q2d(rate) * av_q2d(timeline->tick)), last = 0;
    if (!(ticks_per_frame > 0.999) || av_q2d(rate) > FASTEST_RATE) return 0;
    for (guint i = 0; i < timeline->timestamps->len; i++) {
        double frames =
            (double)(g_array_index(timeline->timestamps, int64_t, i) - timeline->first) / ticks_per_frame;
        if (fabs(frames - round(frames)) > MIN(1 / ticks_per_frame, 0.25) || frames > INT32_MAX) return 0;
        last = MAX(last, round(frames));
    }
    double end = (double)(timeline->end - timeline->first) / ticks_per_frame;
    return (int64_t)CLAMP(round(end), last + 1, INT32_MAX);
}

void timeline_finish(Timeline *timeline, const AVStream *stream, AVRational likely_rate, GChecksum *sum) {
    if (likely_rate.num <= 0 || likely_rate.den <= 0) likely_rate = (AVRational){USUAL_RATE, 1};
    if (timeline->keys->len == 0) g_array_append_val(timeline->keys, (KeyFrame){0});
    timeline->has_timestamps &= timeline->count > 0;
    timeline->tick = stream->time_base;
    if (timeline->has_timestamps)
        g_clear_pointer(&timeline->decoding_times, g_array_unref);
    else
        make_timestamps(timeline, stream->codecpar->video_delay, likely_rate);
    int64_t frames = frames_at_rate(timeline, likely_rate);
    if (frames > 0) {
        timeline->rate = rational(likely_rate.num, likely_rate.den);
        timeline->duration = frame_time(frames, timeline->rate);
    } else {
        double seconds =
            MIN((double)(timeline->end - timeline->first) * av_q2d(timeline->tick), LATEST_SECOND);
        timeline->duration = rational(MAX(llround(seconds * MICROSECONDS), 1), MICROSECONDS);
    }
    g_autoptr(GString) timing = g_string_new(NULL);
    append_rational(timing, timeline->duration);
    g_checksum_update(sum, (const guchar *)timing->str, -1);
    g_clear_pointer(&timeline->timestamps, g_array_unref);
}

int64_t timeline_latest_shown(const Timeline *timeline, Rational time) {
    double tick = av_q2d(timeline->tick), seconds;
    if (timeline->rate.numerator > 0) {
        int64_t frames = frame_at(timeline->duration, timeline->rate);
        int64_t frame = (frame_at(time, timeline->rate) % frames + frames) % frames;
        seconds = ((double)frame + 0.5) / rational_value(timeline->rate);
    } else {
        seconds = seconds_in_loop(rational_value(time) + tick / 2, rational_value(timeline->duration));
    }
    return timeline->first + (int64_t)floor(seconds / tick);
}

KeyFrame timeline_key_before(const Timeline *timeline, int64_t timestamp) {
    const KeyFrame *keys = (const KeyFrame *)(void *)timeline->keys->data;
    guint low = 0;
    for (guint high = timeline->keys->len; high - low > 1;) {
        guint middle = low + (high - low) / 2;
        *(keys[middle].timestamp <= timestamp ? &low : &high) = middle;
    }
    return keys[MAX(low, 1) - 1];
}
