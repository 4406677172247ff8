#include "base/values.h"

#include <string.h>

void values_get(Values values, const Parameter *parameter, double value[MOST_COMPONENTS]) {
    const Setting *setting = g_hash_table_lookup(values.choices->settings, parameter);
    if (setting && setting->keys)
        keys_value(setting->keys, parameter, values.seconds, value);
    else
        memcpy(value, setting ? setting->value : parameter->initial, sizeof parameter->initial);
}

double values_number(Values values, const char *name) {
    double value[MOST_COMPONENTS];
    values_get(values, controls_find(values.choices->controls, name), value);
    return value[0];
}

double values_integral(Values values, const char *name) {
    const Setting *setting =
        g_hash_table_lookup(values.choices->settings, controls_find(values.choices->controls, name));
    return setting && setting->keys ? keys_integral(setting->keys, values.seconds)
                                    : values_number(values, name) * values.seconds;
}
