#include "scenes/shader/uniforms.h"

#include "base/failure.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/dialects/dialects.h"
#include "scenes/shader/samplers.h"

#include <math.h>
#include <string.h>

enum { DATE_SECONDS = 3 };

// NULL for a type that no parameter can have. Square matrices have two names.
static const char *parameter_type(const Uniform *uniform) {
    static const char *const square[] = {"mat2", "mat3", "mat4"};
    const char *type = uniform->type;
    if (uniform_is_sampler(uniform)) return NULL;
    if (!g_str_has_prefix(type, "mat") || strlen(type) != strlen("mat2x2")) return type;
    return type[3] == type[5] ? square[type[3] - '2'] : NULL;
}

static bool adjusts_parameter(const FedName *fed) {
    return fed->feed == FEED_POINTER || fed->feed == FEED_DATE;
}

// Of a uniform that is no sampler. `fed` is NULL if its name means nothing.
static bool is_parameter(const FedName *fed) {
    return !fed || fed->settable || fed->feed == FEED_CHANNEL || fed->feed == FEED_DEFAULT ||
           adjusts_parameter(fed);
}

// `initial` is the shader's own, or NULL.
static void set_default(Parameter *parameter, const FedName *fed, const double *initial) {
    for (int i = 0; i < parameter->components; i++)
        parameter->initial[i] = initial ? initial[i] : fed ? fed->initial[i] : 0;
    // The shader's is a float, and reads better as the shortest number that rounds to it.
    for (int i = 0; initial && parameter->scalar == SCALAR_FLOAT && i < parameter->components; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        double shorter = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.7g", initial[i]), NULL);
        if ((float)shorter == (float)initial[i]) parameter->initial[i] = shorter;
    }
}

static bool declare(Controls *controls, const char *type, const char *name, const FedName *fed,
                    const double *initial) {
    Parameter *parameter = controls_find(controls, name);
    if (parameter && parameter->binding == BINDING_OWN && strcmp(parameter->name, name) != 0)
        parameter = NULL; // w_0 is not w[0]
    if (parameter && parameter->binding == BINDING_CONSTANT)
        return fail(STATUS_BAD_INPUT, "'%s' is both a //! const and a uniform", name);
    if (parameter)
        return strcmp(parameter->type, type) == 0 ||
               fail(STATUS_BAD_INPUT, "'%s' is a %s here and a %s elsewhere", name, type, parameter->type);
    if (!(parameter = controls_add_parameter(controls, type, name, BINDING_OWN))) return false;
    parameter->help = fed ? g_strdup(fed->help) : NULL;
    set_default(parameter, fed, initial);
    return true;
}

static bool declare_from_prelude(const Pass *pass, bool builtin, Controls *controls) {
    for (const Dialect *const *dialect = dialects; *dialect; dialect++)
        for (const FedName *fed = (*dialect)->names; fed->name; fed++) {
            if (!fed->prelude_type || controls_find(controls, fed->name) ||
                (fed->exclusive && *dialect != pass->dialect))
                continue;
            bool wanted =
                (!builtin && *dialect == pass->dialect) || translation_mentions(pass->translation, fed->name);
            if (wanted && !declare(controls, fed->prelude_type, fed->name, fed, NULL)) return false;
        }
    return true;
}

bool uniforms_declare_parameters(const Pass *pass, bool builtin, Controls *controls) {
    const GArray *uniforms = pass->translation->uniforms;
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        const FedName *fed = dialect_look_up(pass, uniform->known_as).fed;
        if (!parameter_type(uniform) || !is_parameter(fed)) continue;
        if (declare(controls, parameter_type(uniform), uniform->name, fed,
                    uniform->has_initial ? uniform->initial : NULL))
            continue;
        return failure_locate(uniform->origin.file, uniform->origin.line);
    }
    return declare_from_prelude(pass, builtin, controls);
}

bool uniform_lacks_value(const Pass *pass, const Uniform *uniform, const Choices *choices) {
    const Parameter *parameter = controls_find(choices->controls, uniform->name);
    const FedName *fed = dialect_look_up(pass, uniform->known_as).fed;
    return parameter && parameter->binding == BINDING_OWN && !uniform->has_initial &&
           (!fed || fed->feed == FEED_CHANNEL) && !choices_sets(choices, parameter);
}

typedef struct {
    char *spelling;             // in the program
    Channel *sampled;           // for a sampler, which has none of the rest
    const Parameter *parameter; // may be NULL
    NameMeaning meaning;
} Row;

struct UniformTable {
    Pass *pass;
    Program *program;
    GArray *rows;
};

static void row_clear(void *row) { g_free(((Row *)row)->spelling); }

UniformTable *uniform_table_new(Pass *pass, Program *program) {
    UniformTable *table = g_new(UniformTable, 1);
    *table = (UniformTable){.pass = pass, .program = program, .rows = g_array_new(false, false, sizeof(Row))};
    g_array_set_clear_func(table->rows, row_clear);
    return table;
}

void uniform_table_free(UniformTable *table) {
    if (!table) return;
    g_array_unref(table->rows);
    g_free(table);
}

static bool add_sampler(UniformTable *table, const Uniform *sampler) {
    int number = sampler_channel(table->pass, sampler);
    Channel *channel = &table->pass->channels[number];
    if (!channel->kind) return channel_fail_empty(channel);
    if (channel->kind != &channel_black && strcmp(sampler->type, channel_sampler_type(channel)) != 0)
        return origin_fail(sampler->origin, "%s is a %s, but channel %d holds what a %s reads", sampler->name,
                           sampler->type, number, channel_sampler_type(channel));
    Row row = {.spelling = g_strdup(sampler->spelling), .sampled = channel};
    g_array_append_val(table->rows, row);
    return true;
}

static bool tells_of_channel(const FedName *fed) { return fed && fed->feed > FEED_CHANNEL; }

void uniforms_mark_reads(const Pass *pass, const GArray *uniforms, bool is_read[MOST_CHANNELS]) {
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        if (!uniform->read) continue;
        int sampled = uniform_is_sampler(uniform) ? sampler_channel(pass, uniform) : -1;
        if (sampled >= 0) is_read[sampled] = true;
        NameMeaning meaning = dialect_look_up(pass, uniform->known_as);
        if (!tells_of_channel(meaning.fed) || !pass->channels[meaning.channel].kind) continue;
        g_autofree char *array = g_strndup(uniform->name, strcspn(uniform->name, "-"));
        is_read[meaning.channel] |= translation_may_index(pass->translation, array, meaning.channel);
    }
}

bool uniform_table_add(UniformTable *table, const GArray *uniforms, const Controls *controls) {
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        if (!program_uses(table->program, uniform->spelling)) continue;
        if (uniform_is_sampler(uniform) && !add_sampler(table, uniform)) return false;
        if (!parameter_type(uniform)) continue;
        Row row = {.spelling = g_strdup(uniform->spelling),
                   .parameter = controls_find(controls, uniform->name),
                   .meaning = dialect_look_up(table->pass, uniform->known_as)};
        g_array_append_val(table->rows, row);
    }
    return true;
}

// A parameter of the same name comes before a feed, unless it exists only so that the feed can be overridden.
static bool is_fed(const Row *row, const Choices *choices) {
    const FedName *fed = row->meaning.fed;
    if (!fed) return false;
    if (!row->parameter || (adjusts_parameter(fed) && !fed->settable)) return true;
    return fed->settable && row->parameter->binding == BINDING_OWN &&
           (adjusts_parameter(fed) || !choices_sets(choices, row->parameter));
}

const Parameter *uniform_table_find_animated(const UniformTable *table, const Choices *choices) {
    for (guint i = 0; i < table->rows->len; i++) {
        const Parameter *parameter = g_array_index(table->rows, Row, i).parameter;
        if (parameter && choices_animates(choices, parameter)) return parameter;
    }
    return NULL;
}

bool uniform_table_reads_time(const UniformTable *table) {
    for (guint i = 0; i < table->rows->len; i++) {
        const Row *row = &g_array_index(table->rows, Row, i);
        const FedName *fed = row->meaning.fed;
        if (fed && (fed->feed == FEED_TIME || fed->feed == FEED_DATE || fed->feed == FEED_CHANNEL_TIME ||
                    fed->feed == FEED_CHANNEL_FRAME))
            return true;
    }
    return false;
}

static void set_size(double *value, const Texture *texture) {
    if (!texture) return;
    value[0] = texture->layout.size.width;
    value[1] = texture->layout.size.height;
    value[2] = texture->layout.shape == SHAPE_3D ? texture->layout.layers : 1;
}

static void invert_size(double *value) {
    for (int i = 0; i < 2; i++) value[i] = value[i] > 0 ? 1 / value[i] : 0;
}

// `value` starts as the parameter's, or else as zero.
static void feed(double *value, NameMeaning meaning, Pass *pass, const PassDraw *draw) {
    const Shot *shot = draw->shot;
    const Channel *channel = &pass->channels[meaning.channel];
    double rate = rational_value(shot->rate);
    int64_t frame = frame_at(shot->time, shot->rate) + shot->frames_ahead;
    switch (meaning.fed->feed) {
    case FEED_SIZE: set_size(value, draw->target); break;
    case FEED_TEXEL:
        set_size(value, draw->target);
        invert_size(value);
        break;
    case FEED_SURFACE:
        value[0] = (double)draw->target->layout.size.width / draw->target->layout.size.height;
        value[1] = 1;
        break;
    case FEED_TIME: *value = shot_seconds(shot); break;
    case FEED_FRAME_SECONDS: *value = 1 / rate; break;
    case FEED_ELAPSED: *value = frame > 0 ? 1 / rate : 0; break;
    case FEED_CHANNEL_RATE:
    case FEED_RATE: *value = rate; break;
    case FEED_FRAME: *value = (double)frame; break;
    case FEED_SAMPLE_RATE: *value = SHADER_SAMPLE_RATE; break;
    case FEED_CHANNEL_SIZE: // Shadertoy gives none for a cube map's files
        if (channel->shape != SHAPE_CUBE || channel->buffer) set_size(value, channel_texture(channel));
        break;
    case FEED_CHANNEL_TIME: *value = channel_time(channel, shot); break;
    case FEED_CHANNEL_TEXEL:
        set_size(value, channel_texture(channel));
        invert_size(value);
        break;
    case FEED_CHANNEL_BOUNDS: set_size(value + 2, channel_texture(channel)); break;
    case FEED_CHANNEL_FRAME: *value = round(channel_time(channel, shot) * rate); break;
    case FEED_CHANNEL_SECONDS: *value = channel_seconds(channel, shot->rate); break;
    case FEED_CHANNEL_FRAMES: *value = round(channel_seconds(channel, shot->rate) * rate); break;
    case FEED_DATE: value[DATE_SECONDS] += shot_seconds(shot); break;
    case FEED_POINTER:
        for (int i = 0; i < MOST_COMPONENTS; i++) value[i] *= draw->pointer_scale;
        break;
    case FEED_DEFAULT:
    case FEED_CHANNEL: break;
    }
}

bool uniform_table_send(const UniformTable *table, Device *device, const PassDraw *draw) {
    Values values = draw->shot->values;
    for (guint i = 0; i < table->rows->len; i++) {
        const Row *row = &g_array_index(table->rows, Row, i);
        bool needs_size = row->meaning.fed && row->meaning.fed->feed >= FEED_CHANNEL_SIZE;
        Channel *channel = needs_size ? &table->pass->channels[row->meaning.channel] : row->sampled;
        if (channel && !channel_update(channel, device, draw->shot)) return false;
        if (row->sampled) {
            program_bind(table->program, row->spelling, channel_texture(row->sampled), row->sampled->sampler);
            continue;
        }
        double value[MOST_COMPONENTS] = {0};
        if (row->parameter) values_get(values, row->parameter, value);
        if (is_fed(row, values.choices)) feed(value, row->meaning, table->pass, draw);
        program_set_all(table->program, row->spelling, value);
    }
    return true;
}
