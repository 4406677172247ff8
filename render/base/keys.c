#include "base/keys.h"

#include "base/failure.h"

#include <math.h>
#include <string.h>

#define SMOOTH "smooth"

bool key_parse(const Parameter *parameter, const char *time, const char *value, Rational rate, Key *key) {
    const char *colon = strchr(value, ':');
    g_autofree char *numbers = g_strndup(value, strcspn(value, ":"));
    *key = (Key){.is_smooth = colon != NULL};
    if (colon && g_ascii_strcasecmp(colon + 1, SMOOTH) != 0)
        return fail(STATUS_BAD_INPUT, "a key is written NAME@TIME=VALUE or NAME@TIME=VALUE:" SMOOTH);
    return time_parse(time, rate, &key->time) && parameter_parse(parameter, numbers, key->value);
}

void key_append(GString *text, const Parameter *parameter, const Key *key) {
    g_string_append_c(text, '@');
    append_rational(text, key->time);
    g_string_append_c(text, '=');
    parameter_append_value(text, parameter, key->value);
    if (key->is_smooth) g_string_append(text, ":" SMOOTH);
}

static const Key *key_at(const GArray *keys, guint index) { return &g_array_index(keys, Key, index); }
static double time_of(const GArray *keys, guint index) { return rational_value(key_at(keys, index)->time); }

// How many keys are no later than `seconds`.
static guint count_until(const GArray *keys, double seconds) {
    guint low = 0, high = keys->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (time_of(keys, middle) <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool keys_add(GArray *keys, const Parameter *parameter, const Key *key) {
    guint place = count_until(keys, rational_value(key->time));
    if (place == 0 || time_of(keys, place - 1) != rational_value(key->time)) {
        g_array_insert_vals(keys, place, key, 1);
        return true;
    }
    g_autoptr(GString) earlier = g_string_new(NULL), later = g_string_new(NULL);
    key_append(earlier, parameter, key_at(keys, place - 1));
    key_append(later, parameter, key);
    return g_string_equal(earlier, later) || fail(STATUS_BAD_INPUT, "%s has two keys at one time: %s and %s",
                                                  parameter->name, earlier->str, later->str);
}

// The slope of the straight line from a key to the next.
static double chord(const GArray *keys, guint from, int component) {
    return (key_at(keys, from + 1)->value[component] - key_at(keys, from)->value[component]) /
           (time_of(keys, from + 1) - time_of(keys, from));
}

// The slope at a smooth key: the harmonic mean of the chords on either side, with which the curve never
// overshoots a key (Fritsch and Butland, 1984). It is level at both ends, and wherever the curve turns back.
static double smooth_slope(const GArray *keys, guint index, int component) {
    if (index == 0 || index == keys->len - 1) return 0;
    double before = chord(keys, index - 1, component), after = chord(keys, index, component);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

// A cubic Hermite curve, as the straight line plus what each smooth end bends it by.
static double curve(const GArray *keys, int component, double seconds) {
    guint next = count_until(keys, seconds);
    if (next == 0 || next == keys->len) return key_at(keys, next ? next - 1 : 0)->value[component];
    const Key *from = key_at(keys, next - 1), *to = key_at(keys, next);
    double since = seconds - time_of(keys, next - 1), slope = chord(keys, next - 1, component);
    double share = since / (time_of(keys, next) - time_of(keys, next - 1));
    double leaving = from->is_smooth ? smooth_slope(keys, next - 1, component) - slope : 0;
    double arriving = to->is_smooth ? smooth_slope(keys, next, component) - slope : 0;
    return from->value[component] +
           since * (slope + (1 - share) * (leaving * (1 - share) - arriving * share));
}

void keys_value(const GArray *keys, const Parameter *parameter, double seconds,
                double value[MOST_COMPONENTS]) {
    memcpy(value, key_at(keys, MAX(count_until(keys, seconds), 1) - 1)->value,
           sizeof(double[MOST_COMPONENTS]));
    for (int i = 0; i < parameter->components && parameter->scalar != SCALAR_BOOL; i++) {
        double between = curve(keys, i, seconds);
        value[i] = parameter->scalar == SCALAR_FLOAT ? between : round(between);
    }
}

// Simpson's rule is exact for each cubic piece.
double keys_integral(const GArray *keys, double seconds) {
    double from = MIN(seconds, 0), end = MAX(seconds, 0), area = 0;
    for (guint next = count_until(keys, from); from < end; next++) {
        double to = next < keys->len ? MIN(time_of(keys, next), end) : end;
        area += (to - from) *
                (curve(keys, 0, from) + 4 * curve(keys, 0, (from + to) / 2) + curve(keys, 0, to)) / 6;
        from = to;
    }
    return seconds < 0 ? -area : area;
}
