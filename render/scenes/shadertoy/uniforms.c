#include "scenes/shadertoy/uniforms.h"

#include "base/failure.h"

#include <string.h>

enum { SAMPLE_RATE = 44100, FIXED_YEAR = 2000, DATE_SECONDS = 3 };

typedef enum {
    FEED_NONE,
    FEED_SIZE,
    FEED_TIME,
    FEED_DELTA,
    FEED_RATE,
    FEED_FRAME,
    FEED_SAMPLE_RATE,
    FEED_ZERO,
    FEED_CHANNEL_SIZE
} Feed;

// A '#' stands for a channel's number.
static const struct {
    const char *name;
    Feed feed;
} feeds[] = {
    {"iResolution", FEED_SIZE},
    {"u_resolution", FEED_SIZE},
    {"iTime", FEED_TIME},
    {"iGlobalTime", FEED_TIME},
    {"u_time", FEED_TIME},
    {"resolution", FEED_SIZE},
    {"time", FEED_TIME},
    {"iTimeDelta", FEED_DELTA},
    {"u_delta", FEED_DELTA},
    {"iFrameRate", FEED_RATE},
    {"iFrame", FEED_FRAME},
    {"u_frame", FEED_FRAME},
    {"iSampleRate", FEED_SAMPLE_RATE},
    {"iChannelTime-#", FEED_ZERO},
    {"iChannelResolution-#", FEED_CHANNEL_SIZE},
    {"u_tex#Resolution", FEED_CHANNEL_SIZE},
};

static bool matches(const char *name, const char *pattern, int *channel) {
    for (; *pattern; name++, pattern++)
        if (*pattern == '#' && *name >= '0' && *name < '0' + CHANNELS)
            *channel = *name - '0';
        else if (*pattern != *name)
            return false;
    return *name == '\0';
}

static Feed feed_for(const char *name, int *channel) {
    for (size_t i = 0; i < G_N_ELEMENTS(feeds); i++)
        if (matches(name, feeds[i].name, channel)) return feeds[i].feed;
    return FEED_NONE;
}

int channel_named(const char *name) {
    int channel = 0;
    return matches(name, "iChannel#", &channel) || matches(name, "u_tex#", &channel) ? channel : -1;
}

bool uniform_is_sampler(const Uniform *uniform) { return strstr(uniform->type, "sampler") != NULL; }

static bool is_date(const char *name) { return strcmp(name, "iDate") == 0 || strcmp(name, "u_date") == 0; }

static bool is_pointer(const char *name) {
    return strcmp(name, "iMouse") == 0 || strcmp(name, "u_mouse") == 0;
}

// p5.js sketches fill these themselves, nearly always in the same way. So they are fed unless they are set.
static bool is_customary(const char *name) {
    return strcmp(name, "resolution") == 0 || strcmp(name, "time") == 0;
}

// On Shadertoy, a u_time is a uniform like any other.
static bool is_fed(const char *name, const Translation *shader) {
    if (is_customary(name)) return false;
    int channel;
    return feed_for(name, &channel) != FEED_NONE && (shader->has_main || !g_str_has_prefix(name, "u_"));
}

// NULL for a type that no parameter can have. Square matrices have two names.
static const char *parameter_type(const Uniform *uniform) {
    static const char *const square[] = {"mat2", "mat3", "mat4"};
    const char *type = uniform->type;
    if (uniform_is_sampler(uniform) || g_str_has_prefix(type, RENAMED_PREFIX)) return NULL;
    if (!g_str_has_prefix(type, "mat") || strlen(type) != strlen("mat2x2")) return type;
    return type[3] == type[5] ? square[type[3] - '2'] : NULL;
}

static bool offer(Controls *controls, const char *type, const char *name) {
    Parameter *parameter = controls_find(controls, name);
    if (parameter && parameter->binding == BINDING_CONSTANT)
        return fail(STATUS_BAD_INPUT, "'%s' is both a //! const and a uniform", name);
    if (parameter)
        return strcmp(parameter->type, type) == 0 ||
               fail(STATUS_BAD_INPUT, "'%s' is a %s here and a %s elsewhere", name, type, parameter->type);
    if (!(parameter = controls_add_parameter(controls, type, name, BINDING_OWN))) return false;
    if (strcmp(name, "iMouse") == 0)
        parameter->help = g_strdup("The pointer's x and y in pixels, then the click's");
    if (strcmp(name, "u_mouse") == 0) parameter->help = g_strdup("The pointer's x and y in pixels");
    if (!is_date(name)) return true;
    parameter->help = g_strdup("Year, month from 0, day, and the seconds at time 0");
    parameter->initial[0] = parameter->value[0] = FIXED_YEAR;
    parameter->initial[2] = parameter->value[2] = 1;
    return true;
}

bool uniforms_offer(const Plan *plan, bool builtin, Controls *controls) {
    for (const Pass *pass = plan->passes; pass < plan->passes + plan->count; pass++) {
        const Translation *shader = pass->translation;
        for (guint i = 0; i < shader->uniforms->len; i++) {
            const Uniform *uniform = &g_array_index(shader->uniforms, Uniform, i);
            if (parameter_type(uniform) && !is_fed(uniform->name, shader) &&
                !offer(controls, parameter_type(uniform), uniform->name)) {
                Origin origin = source_origin(pass->source, uniform->line);
                return failure_locate(origin.file, origin.line);
            }
        }
        for (const char *const *name = (const char *[]){"iMouse", "iDate", NULL}; *name; name++) {
            bool wanted = (!builtin && !shader->has_main) || strstr(shader->glsl->str, *name);
            if (wanted && !controls_find(controls, *name) && !offer(controls, "vec4", *name)) return false;
        }
    }
    return true;
}

bool uniforms_collect(Controls *values, const Program *program, const GArray *uniforms,
                      const Controls *chosen) {
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        if (!parameter_type(uniform) || !program_uses(program, uniform->spelling)) continue;
        Parameter *value =
            controls_add_parameter(values, parameter_type(uniform), uniform->name, BINDING_OWN);
        if (!value) return false;
        g_free(value->identifier);
        value->identifier = g_strdup(uniform->spelling);
        const Parameter *choice = controls_find(chosen, uniform->name);
        if (!choice || (is_customary(uniform->name) && choice->binding == BINDING_OWN && !choice->chosen))
            continue;
        memcpy(value->initial, choice->value, sizeof value->initial);
        memcpy(value->value, choice->value, sizeof value->value);
        value->binding = BINDING_UNIFORM; // so no feed of the same name overrides it
    }
    return true;
}

static void set_size(double *value, Size size) {
    value[0] = size.width;
    value[1] = size.height;
    value[2] = size.width > 0;
}

void uniforms_advance(Controls *values, const Moment *moment) {
    for (guint i = 0; i < values->parameters->len; i++) {
        Parameter *uniform = values->parameters->pdata[i];
        double *value = uniform->value;
        int channel = 0;
        if (is_date(uniform->name)) value[DATE_SECONDS] = uniform->initial[DATE_SECONDS] + moment->time;
        for (int axis = 0; is_pointer(uniform->name) && axis < uniform->components; axis++)
            value[axis] = uniform->initial[axis] * moment->size.height / moment->asked_height;
        switch (uniform->binding == BINDING_OWN ? feed_for(uniform->name, &channel) : FEED_NONE) {
        case FEED_SIZE: set_size(value, moment->size); break;
        case FEED_CHANNEL_SIZE: set_size(value, moment->channel_sizes[channel]); break;
        case FEED_TIME: *value = moment->time; break;
        case FEED_DELTA: *value = 1 / moment->rate; break;
        case FEED_RATE: *value = moment->rate; break;
        case FEED_FRAME: *value = (double)moment->frame; break;
        case FEED_SAMPLE_RATE: *value = SAMPLE_RATE; break;
        case FEED_ZERO:
        case FEED_NONE: break;
        }
    }
}
