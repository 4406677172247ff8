#include "scenes/shader/samplers.h"

#include "base/failure.h"
#include "scenes/shader/dialects/dialects.h"

bool uniform_is_sampler(const Uniform *uniform) { return strstr(uniform->type, "sampler") != NULL; }

int sampler_channel(const Pass *pass, const Uniform *sampler) {
    int named = pass_channel_named(pass, sampler->name);
    if (named >= 0) return named;
    NameMeaning meaning = dialect_look_up(pass, sampler->name);
    if (meaning.fed && meaning.fed->feed == FEED_CHANNEL) return meaning.channel;
    return sampler->binding < NUMBERED_CHANNELS ? sampler->binding : -1;
}

bool samplers_assign(Pass *pass, const GArray *uniforms) {
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        int number = uniform_is_sampler(uniform) ? sampler_channel(pass, uniform) : -1;
        if (number >= 0 && !pass->channels[number].role.name)
            pass->channels[number].role.name = g_intern_string(uniform->name);
    }
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        if (!uniform_is_sampler(uniform) || sampler_channel(pass, uniform) >= 0) continue;
        if (!pass_name_channel(pass, uniform->name, 0))
            return failure_locate(uniform->origin.file, uniform->origin.line);
    }
    for (int number = 0; pass->dialect->cast && number < MOST_CHANNELS; number++)
        if (pass->channels[number].role.name) pass->dialect->cast(pass, &pass->channels[number].role);
    return true;
}

static bool count_reads(const GArray *uniforms, int *count) {
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        if (uniform_is_sampler(uniform) && uniform->read && ++*count > MOST_READ_CHANNELS)
            return origin_fail(uniform->origin, "%s: a pass can read %d textures", uniform->name,
                               MOST_READ_CHANNELS);
    }
    return true;
}

bool samplers_check_count(const Printout *shader) {
    int count = 0;
    return count_reads(shader->supplied_uniforms, &count) && count_reads(shader->uniforms, &count);
}
