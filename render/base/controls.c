#include "base/controls.h"

#include "base/failure.h"
#include "base/size.h"
#include "base/words.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_DURATION_SECONDS = 10, SAMPLES_FOR_A_SHUTTER = 16 };

static const struct {
    const char *names[4]; // by number of components
    double min, max;
} scalars[] = {
    [SCALAR_FLOAT] = {{"float", "vec2", "vec3", "vec4"}, -FLT_MAX, FLT_MAX},
    [SCALAR_INT] = {{"int", "ivec2", "ivec3", "ivec4"}, INT32_MIN, INT32_MAX},
    [SCALAR_UINT] = {{"uint", "uvec2", "uvec3", "uvec4"}, 0, UINT32_MAX},
    [SCALAR_BOOL] = {{"bool", "bvec2", "bvec3", "bvec4"}, 0, 1},
};

static void parameter_free(void *item) {
    Parameter *parameter = item;
    g_free(parameter->name);
    g_free(parameter->identifier);
    g_free(parameter->type);
    g_free(parameter->help);
    g_free(parameter);
}

static void preset_free(void *item) {
    Preset *preset = item;
    g_free(preset->name);
    g_free(preset->help);
    g_strfreev(preset->settings);
    g_free(preset);
}

static void view_free(void *item) {
    View *view = item;
    g_free(view->name);
    g_free(view->help);
    g_free(view);
}

Controls *controls_new(void) {
    Controls *controls = g_new(Controls, 1);
    *controls = (Controls){
        .duration = rational(DEFAULT_DURATION_SECONDS, 1),
        .parameters = g_ptr_array_new_with_free_func(parameter_free),
        .presets = g_ptr_array_new_with_free_func(preset_free),
        .views = g_ptr_array_new_with_free_func(view_free),
        .quality = QUALITY_UNCHOSEN,
    };
    return controls;
}

void controls_free(Controls *controls) {
    if (!controls) return;
    g_free(controls->summary);
    g_ptr_array_unref(controls->parameters);
    g_ptr_array_unref(controls->presets);
    g_ptr_array_unref(controls->views);
    g_free(controls);
}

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

static char *identifier_for(const char *name) { return g_strdelimit(g_strdup(name), "-", '_'); }

Parameter *controls_add_parameter(Controls *controls, const char *type, const char *name, Binding binding) {
    Scalar scalar;
    int components;
    if (!find_type(type, &scalar, &components) || !controls_name_is_free(controls->parameters, name))
        return NULL;
    Parameter *parameter = g_new(Parameter, 1);
    *parameter = (Parameter){
        .name = g_strdup(name),
        .identifier = identifier_for(name),
        .type = g_strdup(type),
        .binding = binding,
        .scalar = scalar,
        .components = components,
        .min = scalars[scalar].min,
        .max = scalars[scalar].max,
    };
    g_ptr_array_add(controls->parameters, parameter);
    return parameter;
}

// Parameters, presets and views all start with their name.
static char *name_of(const void *item) { return *(char *const *)item; }

static void *find_named(const GPtrArray *items, const char *name) {
    g_autofree char *wanted = identifier_for(name);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *identifier = identifier_for(name_of(items->pdata[i]));
        if (strcmp(identifier, wanted) == 0) return items->pdata[i];
    }
    return NULL;
}

static void *require_named(const GPtrArray *items, const char *kind, const char *name) {
    void *found = find_named(items, name);
    if (found) return found;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < items->len; i++) g_ptr_array_add(names, name_of(items->pdata[i]));
    fail_unknown(kind, name, names);
    return NULL;
}

bool controls_name_is_free(const GPtrArray *items, const char *name) {
    if (!(g_ascii_isalpha(*name) || *name == '_') ||
        name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] != '\0')
        return fail(STATUS_BAD_INPUT, "'%s' is not a name: use letters, digits, '-' and '_'", name);
    if (items->len >= MOST_CONTROLS)
        return fail(STATUS_BAD_INPUT, "'%s' is one more than the %d allowed", name, MOST_CONTROLS);
    return !find_named(items, name) || fail(STATUS_BAD_INPUT, "'%s' is declared twice", name);
}

Parameter *controls_find(const Controls *controls, const char *name) {
    return find_named(controls->parameters, name);
}

double controls_number(const Controls *controls, const char *name) {
    return controls_find(controls, name)->value[0];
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

void append_parameter_value(GString *text, const Parameter *parameter, const double *value) {
    for (int i = 0; i < parameter->components; i++) {
        if (i > 0) g_string_append_c(text, ',');
        append_number(text, value[i]);
    }
}

static bool same_value(const Parameter *parameter, const double *a, const double *b) {
    for (int i = 0; i < parameter->components; i++)
        if (a[i] != b[i]) return false;
    return true;
}

bool quality_set(Quality *quality, const char *option, const char *text) {
    if (strcmp(option, "--samples") == 0) return parse_integer(text, 1, MOST_SAMPLES, &quality->samples);
    if (strcmp(option, "--shutter") == 0) return parse_number(text, 0, 360, &quality->shutter);
    if (strcmp(option, "--max-pixels") == 0)
        return parse_integer(text, 1, LARGEST_SIDE * LARGEST_SIDE, &quality->max_pixels);
    return fail(STATUS_BAD_INPUT, "a preset's options are --samples, --shutter and --max-pixels");
}

// `given` maps each name that settings of the same rank have set to its value's text.
static bool apply_setting(Controls *controls, const char *setting, bool in_preset, GHashTable *given) {
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    if (g_strv_length(sides) != 2) return fail(STATUS_BAD_INPUT, "'%s' is not NAME=VALUE", setting);
    const char *name = sides[0], *text = sides[1];

    if (in_preset && g_str_has_prefix(name, "--")) {
        if (!quality_set(&controls->quality, name, text)) return failure_prefix("%s", name);
    } else {
        Parameter *parameter = require_named(controls->parameters, "parameter", name);
        if (!parameter) return false;
        if (!parameter_parse(parameter, text, parameter->value)) return failure_prefix("%s", name);
        parameter->chosen = true;
        name = parameter->name;
    }
    const char *earlier = g_hash_table_lookup(given, name);
    if (earlier && strcmp(earlier, text) != 0)
        return fail(STATUS_BAD_INPUT, "%s is set to both %s and %s", name, earlier, text);
    g_hash_table_insert(given, g_strdup(name), g_strdup(text));
    return true;
}

bool controls_choose(Controls *controls, const Choices *choices) {
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; choices->presets && i < choices->presets->len; i++) {
        const Preset *preset = require_named(controls->presets, "preset", choices->presets->pdata[i]);
        if (!preset) return failure_prefix("--preset");
        for (char **setting = preset->settings; *setting; setting++)
            if (!apply_setting(controls, *setting, true, given))
                return failure_prefix("--preset %s", preset->name);
    }
    g_hash_table_remove_all(given);
    for (guint i = 0; choices->settings && i < choices->settings->len; i++)
        if (!apply_setting(controls, choices->settings->pdata[i], false, given))
            return failure_prefix("--set");

    if (choices->view && !(controls->view = require_named(controls->views, "view", choices->view)))
        return failure_prefix("--view");

    Quality *quality = &controls->quality, asked = choices->quality;
    quality->shutter = asked.shutter >= 0 ? asked.shutter : MAX(quality->shutter, 0);
    quality->max_pixels = asked.max_pixels >= 0 ? asked.max_pixels : MAX(quality->max_pixels, 0);
    if (asked.samples >= 0) quality->samples = asked.samples;
    if (quality->samples < 0) quality->samples = quality->shutter > 0 ? SAMPLES_FOR_A_SHUTTER : 1;
    return true;
}

static void append_constant(GString *glsl, const Parameter *parameter) {
    g_string_append_printf(glsl, "const %s %s = %s(", parameter->type, parameter->identifier,
                           parameter->type);
    for (int i = 0; i < parameter->components; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, parameter->scalar == SCALAR_FLOAT ? "%.9e" : "%.0f",
                        parameter->value[i]);
        g_string_append_printf(glsl, "%s%s%s", i ? ", " : "", digits,
                               parameter->scalar == SCALAR_UINT ? "u" : "");
    }
    g_string_append(glsl, ");\n");
}

void append_declarations(GString *glsl, const Controls *controls) {
    for (guint i = 0; i < controls->parameters->len; i++) {
        const Parameter *parameter = controls->parameters->pdata[i];
        if (parameter->binding == BINDING_CONSTANT) append_constant(glsl, parameter);
        if (parameter->binding == BINDING_UNIFORM)
            g_string_append_printf(glsl, "uniform %s %s;\n", parameter->type, parameter->identifier);
    }
    guint chosen = 0;
    for (guint i = 0; i < controls->views->len; i++) {
        const View *view = controls->views->pdata[i];
        g_autofree char *capitals = g_strdelimit(g_ascii_strup(view->name, -1), "-", '_');
        g_string_append_printf(glsl, "const int VIEW_%s = %u;\n", capitals, i + 1);
        if (view == controls->view) chosen = i + 1;
    }
    if (controls->views->len > 0) g_string_append_printf(glsl, "const int VIEW = %u;\n", chosen);
}

void append_choices(GString *arguments, const Controls *controls) {
    for (guint i = 0; i < controls->parameters->len; i++) {
        const Parameter *parameter = controls->parameters->pdata[i];
        bool matters = parameter->chosen && parameter->binding == BINDING_OWN; // unset, it may be fed
        if (!matters && same_value(parameter, parameter->value, parameter->initial)) continue;
        g_string_append_printf(arguments, " --set %s=", parameter->name);
        append_parameter_value(arguments, parameter, parameter->value);
    }
    if (controls->view) g_string_append_printf(arguments, " --view %s", controls->view->name);
    const Quality *quality = &controls->quality;
    if (quality->samples > 1) g_string_append_printf(arguments, " --samples %d", quality->samples);
    if (quality->samples > 1 && quality->shutter > 0) {
        g_string_append(arguments, " --shutter ");
        append_number(arguments, quality->shutter);
    }
    if (quality->max_pixels > 0) g_string_append_printf(arguments, " --max-pixels %d", quality->max_pixels);
}
