#include "media/timeline.h"

#include <math.h>

enum { USUAL_RATE = 25, MICROSECONDS = 1000000 };

Timeline *timeline_new(void) {
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.has_timestamps = true,
                           .keys = g_array_new(false, false, sizeof(KeyFrame)),
                           .timestamps = g_array_new(false, false, sizeof(int64_t)),
                           .first = INT64_MAX,
                           .end = INT64_MIN};
    return timeline;
}

void timeline_free(Timeline *timeline) {
    g_array_unref(timeline->keys);
    g_clear_pointer(&timeline->timestamps, g_array_unref);
    g_free(timeline);
}

// A recording may start with frames that lean on earlier ones, and an edited file hides some. Neither are shown.
void timeline_add(Timeline *timeline, const AVPacket *packet, int64_t number) {
    const int64_t largest = INT64_C(1) << 60;
    bool is_timed = packet->pts > -largest && packet->pts < largest;
    KeyFrame frame = {.timestamp = packet->pts, .packet = number};
    if (packet->flags & AV_PKT_FLAG_KEY) g_array_append_val(timeline->keys, frame);
    timeline->has_timestamps &= is_timed;
    if (timeline->keys->len == 0 || packet->flags & AV_PKT_FLAG_DISCARD) return;
    if (is_timed && packet->pts < g_array_index(timeline->keys, KeyFrame, 0).timestamp) return;
    timeline->count++;
    if (!is_timed) return;
    g_array_append_val(timeline->timestamps, packet->pts);
    timeline->first = MIN(timeline->first, packet->pts);
    timeline->end = MAX(timeline->end, packet->pts + CLAMP(packet->duration, 1, INT32_MAX));
}

// Containers round timestamps, Matroska to milliseconds. If all are within a tick of a rate's, they are that rate's.
// Returns how many frames of that rate the video lasts, or 0.
static int64_t frames_at_rate(const Timeline *timeline, AVRational rate) {
    double ticks_per_frame = 1 / (av_q2d(rate) * av_q2d(timeline->tick)), last = 0;
    if (!(ticks_per_frame >= 1) || av_q2d(rate) > FASTEST_RATE) return 0;
    for (guint i = 0; i < timeline->timestamps->len; i++) {
        double frames =
            (double)(g_array_index(timeline->timestamps, int64_t, i) - timeline->first) / ticks_per_frame;
        if (fabs(frames - round(frames)) > MIN(1 / ticks_per_frame, 0.25) || frames > INT32_MAX) return 0;
        last = MAX(last, round(frames));
    }
    double end = (double)(timeline->end - timeline->first) / ticks_per_frame;
    return (int64_t)CLAMP(round(end), last + 1, INT32_MAX);
}

void timeline_finish(Timeline *timeline, AVRational tick, AVRational likely_rate, GChecksum *sum) {
    if (likely_rate.num <= 0 || likely_rate.den <= 0) likely_rate = (AVRational){USUAL_RATE, 1};
    if (timeline->keys->len == 0) g_array_append_val(timeline->keys, (KeyFrame){0});
    timeline->has_timestamps &= timeline->count > 0;
    timeline->tick = timeline->has_timestamps ? tick : av_inv_q(likely_rate);
    if (!timeline->has_timestamps) {
        timeline->first = 0;
        g_array_set_size(timeline->keys, 1);
    }
    int64_t frames =
        timeline->has_timestamps ? frames_at_rate(timeline, likely_rate) : MAX(timeline->count, 1);
    if (frames > 0) {
        timeline->rate = rational(likely_rate.num, likely_rate.den);
        timeline->duration = frame_time(frames, timeline->rate);
    } else {
        double seconds = MIN((double)(timeline->end - timeline->first) * av_q2d(tick), LATEST_SECOND);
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
