#include "base/values.h"

#include <string.h>

// A setting holds at all times.
void values_get(Values values, const Parameter *parameter, double value[MOST_COMPONENTS]) {
    const double *set = g_hash_table_lookup(values.choices->settings, parameter);
    memcpy(value, set ? set : parameter->initial, sizeof parameter->initial);
}

double values_number(Values values, const char *name) {
    double value[MOST_COMPONENTS];
    values_get(values, controls_find(values.choices->controls, name), value);
    return value[0];
}
