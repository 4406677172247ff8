#include "scenes/shader/dialects/isf_inputs.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/dialects/arranging.h"
#include "scenes/shader/dialects/json.h"

#include <math.h>

double isf_number(const json_t *value, double otherwise) {
    if (json_is_boolean(value)) return json_is_true(value);
    if (json_is_number(value)) return json_number_value(value);
    const char *text = json_string_value(value);
    if (!text) return otherwise;
    if (word_among(text, " true false ")) return *text == 't';
    char *end;
    double number = g_ascii_strtod(text, &end);
    return *text && !*end && isfinite(number) ? number : otherwise;
}

static bool check_name(const char *name) {
    if (g_regex_match_simple("^[A-Za-z_]\\w*\\z", name, G_REGEX_RAW, 0)) return true;
    g_autofree char *shown = text_printable(name);
    return fail(STATUS_BAD_INPUT, "'%s' is not a name that GLSL can have", shown);
}

bool isf_declare_sampler(const Arrangement *file, const char *name) {
    if (!check_name(name)) return false;
    g_string_append_printf(
        file->graph->image->prelude,
        "uniform sampler2D %s; uniform vec4 _%s_imgRect; uniform vec2 _%s_imgSize; const bool _%s_flip = false;\n",
        name, name, name, name);
    return true;
}

// Parameters.

// One number stands for every component.
static double component(const json_t *input, const char *key, int index, double otherwise) {
    const json_t *value = json_object_get(input, key);
    return isf_number(json_is_array(value) ? json_array_get(value, index) : value, otherwise);
}

// A menu's help says what its numbers mean.
static char *help_for(const json_t *input) {
    g_autoptr(GString) help = g_string_new(json_text_at(input, "LABEL"));
    const json_t *values = json_object_get(input, "VALUES"), *labels = json_object_get(input, "LABELS");
    for (size_t i = 0; i < json_array_size(values) && json_is_string(json_array_get(labels, i)); i++)
        g_string_append_printf(help, "%s%g %s",
                               i > 0       ? ", "
                               : help->len ? ": "
                                           : "",
                               isf_number(json_array_get(values, i), 0),
                               json_string_value(json_array_get(labels, i)));
    return text_printable(help->str);
}

// Files have defaults outside their ranges, and ranges the wrong way round, so a range covers all that is stated.
static void read_range(Parameter *parameter, const json_t *input) {
    const json_t *values = json_object_get(input, "VALUES");
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < json_array_size(values); i++) {
        low = fmin(low, isf_number(json_array_get(values, i), NAN));
        high = fmax(high, isf_number(json_array_get(values, i), NAN));
    }
    for (int i = 0; i < parameter->components; i++) {
        double min = component(input, "MIN", i, values ? NAN : parameter->min);
        double max = component(input, "MAX", i, values ? NAN : parameter->max);
        low = fmin(fmin(low, parameter->initial[i]), fmin(min, max));
        high = fmax(fmax(high, parameter->initial[i]), fmax(min, max));
    }
    parameter->min = fmax(low, parameter->min);
    parameter->max = fmin(high, parameter->max);
}

// With no DEFAULT, a slider starts in the middle, a menu at its first entry and a colour as opaque black.
static double usual_value(const Parameter *parameter, const json_t *input, int index) {
    if (parameter->scalar != SCALAR_FLOAT) return component(input, "VALUES", 0, 0);
    if (parameter->components == 1)
        return (component(input, "MIN", 0, 0) + component(input, "MAX", 0, 1)) / 2;
    return index == 3;
}

static bool add_parameter(const Arrangement *file, const json_t *input, const char *name, const char *type) {
    Parameter *parameter =
        check_name(name) ? controls_add_parameter(file->controls, type, name, BINDING_UNIFORM) : NULL;
    if (!parameter) return false;
    parameter->help = help_for(input);
    for (int i = 0; i < parameter->components; i++) {
        double value = component(input, "DEFAULT", i, usual_value(parameter, input, i));
        value = parameter->scalar == SCALAR_BOOL  ? value != 0
                : parameter->scalar == SCALAR_INT ? trunc(value)
                                                  : value;
        parameter->initial[i] = CLAMP(value, parameter->min, parameter->max);
    }
    if (parameter->scalar != SCALAR_BOOL) read_range(parameter, input);
    return true;
}

// Channels.

static Channel *add_picture(const Arrangement *file, const char *name, int first) {
    Channel *channel =
        isf_declare_sampler(file, name) ? pass_name_channel(file->graph->image, name, first) : NULL;
    if (channel) channel->role.sampler = &sampler_clamped;
    return channel;
}

// A filter's picture is channel 0, and it can do without any others, such as a mask.
static bool add_image(const Arrangement *file, const char *name, bool is_filter) {
    bool is_extra = is_filter && strcmp(name, "inputImage") != 0;
    Channel *channel = add_picture(file, name, is_extra);
    if (channel) channel->role.is_optional = is_extra;
    return channel != NULL;
}

static bool add_sound(const Arrangement *file, const json_t *input, const char *name, SoundForm form) {
    double width = component(input, "MAX", 0, 0);
    return isf_declare_sampler(file, name) &&
           arrange_sound(file, (ChannelRole){.name = name,
                                             .is_optional = form == SOUND_SPECTRUM,
                                             .sound_form = form,
                                             .sound_width = (int)CLAMP(width, 0, LARGEST_SIDE)});
}

static bool add_input(const Arrangement *file, const json_t *input, bool is_filter) {
    static const char *const types[][2] = {{"event", "bool"},  {"bool", "bool"},    {"long", "int"},
                                           {"float", "float"}, {"point2D", "vec2"}, {"color", "vec4"}};
    const char *name = json_text_at(input, "NAME"), *type = json_text_at(input, "TYPE");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(type, types[i][0]) == 0) return add_parameter(file, input, name, types[i][1]);
    if (g_ascii_strcasecmp(type, "image") == 0) return add_image(file, name, is_filter);
    if (g_ascii_strcasecmp(type, "audio") == 0) return add_sound(file, input, name, SOUND_WAVE);
    if (g_ascii_strcasecmp(type, "audioFFT") == 0) return add_sound(file, input, name, SOUND_SPECTRUM);
    return check_name(name) &&
           fail(STATUS_BAD_INPUT,
                "the TYPE of %s is not event, bool, long, float, point2D, color, image, audio or audioFFT",
                name);
}

static bool add_import(const Arrangement *file, const char *name, const json_t *import) {
    Channel *channel = add_picture(file, name, NUMBERED_CHANNELS);
    if (!channel) return false;
    if (!*json_text_at(import, "PATH"))
        return fail(STATUS_BAD_INPUT, "%s needs the PATH of one picture", name);
    g_autofree char *path = path_beside(file->path, json_text_at(import, "PATH"));
    return channel_find_file(channel, &file->graph->media, path, path, NULL);
}

// They are keyed by name or, in older files, are a list.
static bool add_imports(const Arrangement *file, json_t *imports) {
    for (size_t i = 0; i < json_array_size(imports); i++) {
        const json_t *import = json_array_get(imports, i);
        if (!add_import(file, json_text_at(import, "NAME"), import)) return false;
    }
    for (void *at = json_object_iter(imports); at; at = json_object_iter_next(imports, at))
        if (!add_import(file, json_object_iter_key(at), json_object_iter_value(at))) return false;
    return true;
}

bool isf_read_inputs(const Arrangement *file, const json_t *header) {
    const json_t *inputs = json_object_get(header, "INPUTS");
    bool is_filter = false;
    for (size_t i = 0; i < json_array_size(inputs); i++)
        is_filter |= strcmp(json_text_at(json_array_get(inputs, i), "NAME"), "inputImage") == 0;
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (!add_input(file, json_array_get(inputs, i), is_filter))
            return failure_prefix("%s: INPUTS", file->path);
    return add_imports(file, json_object_get(header, "IMPORTED")) ||
           failure_prefix("%s: IMPORTED", file->path);
}
