// A parameter's keyframes, and the curve through them. It holds before the first key and after the last.
#pragma once

#include "base/parameter.h"
#include "base/timing.h"

typedef struct {
    Rational time;
    bool is_smooth; // the curve has no corner here
    double value[MOST_COMPONENTS];
} Key;

// Reads the two sides of "NAME@TIME=VALUE", or of "NAME@TIME=VALUE:smooth".
bool key_parse(const Parameter *parameter, const char *time, const char *value, Rational rate, Key *key);

// Appends "@TIME=VALUE", as key_parse() reads it back.
void key_append(GString *text, const Parameter *parameter, const Key *key);

// `keys` is an array of Key, which this keeps in order of time. Fails if another key is at that time.
bool keys_add(GArray *keys, const Parameter *parameter, const Key *key);

// There is at least one key. Whole numbers are rounded, and a bool keeps its value until its next key.
void keys_value(const GArray *keys, const Parameter *parameter, double seconds,
                double value[MOST_COMPONENTS]);

// The area under the first component's curve, from time 0.
double keys_integral(const GArray *keys, double seconds);
