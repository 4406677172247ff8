#include "scenes/shader/reads.h"

#include "base/failure.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/pass_program.h"

enum { MOST_NAMED = 8 };

bool reads_drop_unread(PassGraph *graph, const Choices *choices) {
    for (guint i = 0; graph->shares_inputs && i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        bool is_read[MOST_CHANNELS] = {0};
        if (!pass_find_reads(pass, choices, is_read)) return false;
        for (int number = NUMBERED_CHANNELS; number < MOST_CHANNELS; number++)
            if (pass->channels[number].buffer && !is_read[number]) channel_blacken(&pass->channels[number]);
    }
    return true;
}

// Each holds interned names, once.
typedef struct {
    GPtrArray *uniforms, *inputs, *channels, *sounds;
} Unfed;

static void unfed_clear(Unfed *unfed) {
    g_ptr_array_unref(unfed->uniforms);
    g_ptr_array_unref(unfed->inputs);
    g_ptr_array_unref(unfed->channels);
    g_ptr_array_unref(unfed->sounds);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Unfed, unfed_clear)

static void note(GPtrArray *names, const char *name) {
    char *interned = (char *)g_intern_string(name);
    if (!g_ptr_array_find(names, interned, NULL)) g_ptr_array_add(names, interned);
}

static bool settle_channels(Pass *pass, const Printout *shader, bool has_stand_ins, Unfed *unfed) {
    bool is_read[MOST_CHANNELS] = {0};
    uniforms_mark_reads(pass, shader->uniforms, is_read);
    uniforms_mark_reads(pass, shader->supplied_uniforms, is_read);
    for (Channel *channel = pass->channels; channel < pass->channels + MOST_CHANNELS; channel++) {
        bool is_sound = channel->kind == &channel_audio;
        if (channel->role.lack && !channel->kind && is_read[channel->number])
            return channel_fail_empty(channel);
        if (has_stand_ins || !channel->role.is_optional ||
            (channel->kind && !(is_sound && channel->is_missing)))
            continue;
        if (is_read[channel->number]) note(is_sound ? unfed->sounds : unfed->channels, channel_name(channel));
        channel_blacken(channel);
    }
    return true;
}

static bool settle_pass(Pass *pass, const Choices *choices, const SceneRequest *request, Unfed *unfed) {
    if (!pass->translation->has_main && pass->translation->uniforms->len == 0) return true;
    g_autoptr(Printout) shader = pass_print(pass, choices);
    if (!shader) return false;
    for (guint i = 0; i < shader->unfed_inputs->len; i++)
        note(unfed->inputs, g_array_index(shader->unfed_inputs, Uniform, i).name);
    for (guint i = 0; i < shader->uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(shader->uniforms, Uniform, i);
        if (uniform->read && uniform_lacks_value(pass, uniform, choices))
            note(unfed->uniforms, uniform->name);
    }
    return settle_channels(pass, shader, request->stand_ins, unfed);
}

static void remark_on_uniforms(const char *scene, const GPtrArray *names, const Controls *controls) {
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++) {
        const Parameter *parameter = controls_find(controls, names->pdata[i]);
        g_autoptr(GString) zeros = g_string_new(NULL);
        parameter_append_value(zeros, parameter, parameter->initial);
        notice("%s: the uniform %s is read but has no value, so it is as with --set %s=%s", scene,
               parameter->name, parameter->name, zeros->str);
    }
    if (names->len > MOST_NAMED)
        notice("%s: so are %u more, which --list shows", scene, names->len - MOST_NAMED);
}

bool reads_settle(PassGraph *graph, const Choices *choices, const SceneRequest *request) {
    g_auto(Unfed) unfed = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    for (guint i = 0; i < graph->passes->len; i++)
        if (!settle_pass(graph->passes->pdata[i], choices, request, &unfed)) return false;
    const char *scene = request->name;
    remark_on_uniforms(scene, unfed.uniforms, choices->controls);
    for (guint i = 0; i < unfed.inputs->len; i++)
        notice("%s: the input %s reads as zero, since no vertex shader is run", scene,
               (char *)unfed.inputs->pdata[i]);
    for (guint i = 0; i < unfed.channels->len; i++)
        notice("%s: %s reads as black; --channel %s=FILE gives it a picture", scene,
               (char *)unfed.channels->pdata[i], (char *)unfed.channels->pdata[i]);
    for (guint i = 0; i < unfed.sounds->len; i++)
        notice("%s: %s hears silence; --audio FILE gives it sound", scene, (char *)unfed.sounds->pdata[i]);
    return true;
}
