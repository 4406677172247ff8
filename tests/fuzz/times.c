// A rate, a line break and a time.
#include "fuzz.h"

#include "base/timing.h"

static bool fuzz(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    Rational rate, time, again;
    if (g_strv_length(lines) < 2) return true;
    if (!rate_parse(lines[0], &rate) || !time_parse(lines[1], rate, &time)) return false;

    g_autoptr(GString) written = g_string_new(NULL);
    append_rational(written, time);
    if (!time_parse(written->str, rate, &again) || again.numerator != time.numerator ||
        again.denominator != time.denominator)
        abort();
    int64_t frame = frame_at(time, rate);
    if (frame_at(frame_time(frame, rate), rate) != frame) abort();
    return true;
}
