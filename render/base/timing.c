#include "base/timing.h"

#include "base/failure.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// Products of two terms need more than 64 bits.
__extension__ typedef __int128 Wide;

#define LARGEST_TERM INT64_C(1000000000000000000)
enum { LARGEST_RATE_TERM = 1000000, SLOWEST_RATE_SECONDS = 1000 };

static Wide magnitude(Wide value) { return value < 0 ? -value : value; }

static Wide floor_divide(Wide numerator, Wide denominator) {
    return numerator / denominator - (numerator % denominator < 0);
}

// False if the fraction does not fit a Rational.
static bool reduce(Wide numerator, Wide denominator, Rational *value) {
    Wide divisor = denominator;
    for (Wide rest = magnitude(numerator); rest != 0;) {
        Wide next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    if (denominator <= 0 || MAX(magnitude(numerator), denominator) / divisor > LARGEST_TERM) return false;
    *value = (Rational){(int64_t)(numerator / divisor), (int64_t)(denominator / divisor)};
    return true;
}

static bool multiply(Rational *value, int64_t numerator, int64_t denominator) {
    return reduce((Wide)value->numerator * numerator, (Wide)value->denominator * denominator, value);
}

Rational rational(int64_t numerator, int64_t denominator) {
    Rational value = {0, 1};
    reduce(numerator, denominator, &value);
    return value;
}

double rational_value(Rational value) { return (double)value.numerator / (double)value.denominator; }

// The frames a second that a rate such as 29.97 is short of by one part in 1001, or else 0.
static int64_t ntsc_nominal(Rational rate) {
    static const struct {
        int64_t thousandths, nominal;
    } nicknames[] = {{23976, 24}, {23980, 24}, {29970, 30}, {47952, 48}, {59940, 60}, {119880, 120}};
    for (size_t i = 0; i < G_N_ELEMENTS(nicknames); i++)
        if ((Wide)rate.numerator * 1000 == (Wide)nicknames[i].thousandths * rate.denominator)
            return nicknames[i].nominal;
    return 0;
}

void append_rational(GString *text, Rational value) {
    const int64_t billion = 1000000000;
    if (billion % value.denominator != 0 || ntsc_nominal(value)) {
        g_string_append_printf(text, "%" PRId64 "/%" PRId64, value.numerator, value.denominator);
        return;
    }
    int64_t size = imaxabs(value.numerator);
    g_string_append_printf(text, "%s%" PRId64 ".%09" PRId64, value.numerator < 0 ? "-" : "",
                           size / value.denominator,
                           size % value.denominator * (billion / value.denominator));
    while (g_str_has_suffix(text->str, "0")) g_string_truncate(text, text->len - 1);
    if (g_str_has_suffix(text->str, ".")) g_string_truncate(text, text->len - 1);
}

// Reads "12", "12.5" or ".5", and moves *text past it. Digits beyond what a double holds are dropped.
static bool read_decimal(const char **text, Rational *value) {
    Wide numerator = 0, denominator = 1;
    int digits = 0;
    for (; g_ascii_isdigit(**text) && numerator <= LARGEST_TERM; (*text)++, digits++)
        numerator = 10 * numerator + (**text - '0');
    if (**text == '.')
        for ((*text)++; g_ascii_isdigit(**text); (*text)++, digits++) {
            if (MAX(numerator, denominator) >= LARGEST_TERM / 100) continue;
            numerator = 10 * numerator + (**text - '0');
            denominator *= 10;
        }
    return digits > 0 && reduce(numerator, denominator, value);
}

static bool read_fraction(const char **text, Rational *value) {
    if (!read_decimal(text, value)) return false;
    if (**text != '/') return true;
    (*text)++;
    Rational divisor;
    return read_decimal(text, &divisor) && multiply(value, divisor.denominator, divisor.numerator);
}

// Having read the first field of "1:30" or "1:00:30.5" into *seconds, reads the rest.
static bool read_clock_fields(const char **text, Rational *seconds) {
    for (int fields = 1; fields < 3 && **text == ':'; fields++) {
        (*text)++;
        Rational field;
        if (seconds->denominator != 1 || seconds->numerator > LATEST_SECOND || !read_decimal(text, &field) ||
            field.numerator / field.denominator >= 60 ||
            !reduce((Wide)seconds->numerator * 60 * field.denominator + field.numerator, field.denominator,
                    seconds))
            return false;
    }
    return true;
}

static bool convert_to_seconds(const char *unit, Rational rate, Rational *value) {
    if (g_ascii_strcasecmp(unit, "f") == 0) return multiply(value, rate.denominator, rate.numerator);
    if (g_ascii_strcasecmp(unit, "b") == 0) return multiply(value, 60, BEATS_PER_MINUTE);
    return *unit == '\0' || g_ascii_strcasecmp(unit, "s") == 0;
}

bool time_parse(const char *text, Rational rate, Rational *seconds) {
    const char *rest = text + (*text == '-' || *text == '+');
    if (!read_fraction(&rest, seconds) ||
        !(*rest == ':' ? read_clock_fields(&rest, seconds) && *rest == '\0'
                       : convert_to_seconds(rest, rate, seconds)) ||
        seconds->numerator > (Wide)LATEST_SECOND * seconds->denominator)
        return fail(STATUS_BAD_INPUT,
                    "'%s' is not a time like 11.5, 0:11.5, 345f or 24b, from -%d to %d seconds", text,
                    LATEST_SECOND, LATEST_SECOND);
    if (*text == '-') seconds->numerator = -seconds->numerator;
    return true;
}

bool rate_parse(const char *text, Rational *rate) {
    const char *rest = text;
    if (!read_fraction(&rest, rate) || *rest != '\0' ||
        MAX(rate->numerator, rate->denominator) > LARGEST_RATE_TERM ||
        rate->numerator > FASTEST_RATE * rate->denominator ||
        rate->numerator * SLOWEST_RATE_SECONDS < rate->denominator)
        return fail(STATUS_BAD_INPUT, "'%s' is not a rate like 30, 29.97 or 30000/1001, from 1/%d to %d",
                    text, SLOWEST_RATE_SECONDS, FASTEST_RATE);
    if (ntsc_nominal(*rate) && !strchr(text, '/')) *rate = rational(1000 * ntsc_nominal(*rate), 1001);
    return true;
}

Rational frame_time(int64_t frame, Rational rate) {
    return rational(frame * rate.denominator, rate.numerator);
}

int64_t frame_at(Rational seconds, Rational rate) {
    return (int64_t)floor_divide((Wide)seconds.numerator * rate.numerator,
                                 (Wide)seconds.denominator * rate.denominator);
}

static int64_t first_frame_from(Rational seconds, Rational rate) {
    return -frame_at((Rational){-seconds.numerator, seconds.denominator}, rate);
}

FrameRange frames_between(Rational from, Rational to, Rational rate) {
    int64_t first = first_frame_from(from, rate);
    return (FrameRange){first, first_frame_from(to, rate) - first};
}

double seconds_in_loop(double seconds, double length) { return seconds - length * floor(seconds / length); }
