// Exact time. An instant is a fraction of seconds and frame n is at n / rate, never a running sum, so
// "--t 11.5" and frame 345 of a 30 fps video are the same number, to the bit.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    BEATS_PER_MINUTE = 125,
    LATEST_SECOND = 1000000, // and minus this is the earliest
    FASTEST_RATE = 1000,
};

// Always in lowest terms, with a positive denominator.
typedef struct {
    int64_t numerator, denominator;
} Rational;

// Frames first, first + 1, ... first + count - 1.
typedef struct {
    int64_t first, count;
} FrameRange;

// The frame after its last.
static inline int64_t range_end(FrameRange range) { return range.first + range.count; }

Rational rational(int64_t numerator, int64_t denominator);
double rational_value(Rational value);
static inline bool rational_equal(Rational a, Rational b) {
    return a.numerator == b.numerator && a.denominator == b.denominator;
}

// Appends a decimal where one is exact, or else a fraction; both parsers below read it back.
void append_rational(GString *text, Rational value);

// "30", "12.5", "30000/1001"; the NTSC nicknames, such as "29.97", mean their exact fractions.
bool rate_parse(const char *text, Rational *rate);

// "11.5", "11.5s", "23/2", "0:11.5", "1:00:00", "345f" (frames at `rate`) or "24b" (beats).
bool time_parse(const char *text, Rational rate, Rational *seconds);

Rational frame_time(int64_t frame, Rational rate);

// The frame on screen at `seconds`: the last one that starts no later.
int64_t frame_at(Rational seconds, Rational rate);

// Where something that repeats every `length` seconds has got to.
double seconds_in_loop(double seconds, double length);

// The frames n with from <= n / rate < to. The count is 0 or less if there are none.
FrameRange frames_between(Rational from, Rational to, Rational rate);
