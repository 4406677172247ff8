#include "base/parameter.h"

#include "base/failure.h"
#include "base/words.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static const struct {
    const char *names[4]; // by number of components
    double min, max;
} scalars[] = {
    [SCALAR_FLOAT] = {{"float", "vec2", "vec3", "vec4"}, -FLT_MAX, FLT_MAX},
    [SCALAR_INT] = {{"int", "ivec2", "ivec3", "ivec4"}, INT32_MIN, INT32_MAX},
    [SCALAR_UINT] = {{"uint", "uvec2", "uvec3", "uvec4"}, 0, UINT32_MAX},
    [SCALAR_BOOL] = {{"bool", "bvec2", "bvec3", "bvec4"}, 0, 1},
};

static bool find_type(const char *type, Scalar *scalar, int *components) {
    for (int side = 1; side <= 4; side++) {
        char matrix[] = {'m', 'a', 't', (char)('0' + side), '\0'};
        *scalar = SCALAR_FLOAT;
        *components = side * side;
        if (side > 1 && strcmp(type, matrix) == 0) return true;
        *components = side;
        for (; *scalar <= SCALAR_BOOL; ++*scalar)
            if (strcmp(type, scalars[*scalar].names[side - 1]) == 0) return true;
    }
    return fail(STATUS_BAD_INPUT, "'%s' is not a type like float, int, bool or vec3", type);
}

Parameter *parameter_new(const char *type, const char *name, Binding binding) {
    Scalar scalar;
    int components;
    if (!find_type(type, &scalar, &components)) return NULL;
    Parameter *parameter = g_new(Parameter, 1);
    *parameter = (Parameter){
        .name = g_strdup(name),
        .identifier = g_strdelimit(g_strdup(name), "-", '_'),
        .type = g_strdup(type),
        .binding = binding,
        .scalar = scalar,
        .components = components,
        .min = scalars[scalar].min,
        .max = scalars[scalar].max,
    };
    return parameter;
}

void parameter_free(Parameter *parameter) {
    if (!parameter) return;
    g_free(parameter->name);
    g_free(parameter->identifier);
    g_free(parameter->type);
    g_free(parameter->help);
    g_free(parameter);
}

static bool parse_component(const Parameter *parameter, const char *text, double *value) {
    if (parameter->scalar == SCALAR_BOOL) {
        *value = g_ascii_strcasecmp(text, "true") == 0;
        if (*value == 1 || g_ascii_strcasecmp(text, "false") == 0) return true;
    }
    return parse_number(text, parameter->min, parameter->max, value) &&
           (parameter->scalar == SCALAR_FLOAT || *value == floor(*value) ||
            fail(STATUS_BAD_INPUT, "'%s' is not a whole number from %g to %g", text, parameter->min,
                 parameter->max));
}

bool parameter_parse(const Parameter *parameter, const char *text, double value[MOST_COMPONENTS]) {
    g_auto(GStrv) parts = g_strsplit(text, ",", MOST_COMPONENTS + 1);
    int given = (int)g_strv_length(parts);
    if (parameter->components == 1) return parse_component(parameter, text, value);
    if (given != parameter->components && (given != 1 || g_str_has_prefix(parameter->type, "mat")))
        return fail(STATUS_BAD_INPUT, "'%s' is not a %s: give %d numbers with commas between them", text,
                    parameter->type, parameter->components);
    for (int i = 0; i < parameter->components; i++)
        if (!parse_component(parameter, g_strstrip(parts[given == 1 ? 0 : i]), &value[i])) return false;
    return true;
}

void parameter_append_value(GString *text, const Parameter *parameter, const double *value) {
    for (int i = 0; i < parameter->components; i++) {
        if (i > 0) g_string_append_c(text, ',');
        append_number(text, value[i]);
    }
}
