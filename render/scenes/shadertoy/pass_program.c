#include "scenes/shadertoy/pass_program.h"

#include "base/failure.h"
#include "device/draw.h"
#include "scenes/shadertoy/channels.h"

#include <string.h>

// As in wrapper.glsl: whether any pixel reported each.
typedef struct {
    uint8_t loops_ended, loop_cut_short, assertion_failed;
} Events;

static Translation *make_prelude(const Pass *pass, const Controls *controls) {
    g_autoptr(GString) declarations = g_string_new(NULL);
    append_declarations(declarations, controls);
    g_autoptr(Source) source = source_new();
    source_add_text(source, "parameters", declarations->str);
    if (!source_add_builtin(source, "shadertoy/uniforms.glsl")) return NULL;
    return translate_prelude(source, pass->translation);
}

// Lines that are not the shader's are numbered past the end of any source, so no error is blamed on one.
static Program *compile(const Pass *pass, const Translation *prelude, bool shifts, bool checks_loops,
                        Device *device) {
    g_autofree char *switches = g_strdup_printf(
        "#version 450\n#line %d\n#define IS_IMAGE %d\n#define SHIFTS_SAMPLES %d\n#define CHECKS_LOOPS %d",
        LARGEST_SOURCE_BYTES, pass->slot == SLOT_IMAGE, shifts, checks_loops);
    g_autoptr(Source) whole = source_new();
    whole->original = pass->source;
    source_add_text(whole, "switches", switches);
    if (!source_add_builtin(whole, "shadertoy/wrapper.glsl")) return NULL;
    source_add_text(whole, "prelude", prelude->glsl->str);
    source_add_text(whole, "numbering", "#line 1");
    source_add_text(whole, "shader", pass->translation->glsl->str);
    return program_new(device, (Stages){.fragment = whole, .is_long = pass->translation->loops});
}

static bool connect_sampler(const PassProgram *compiled, const Uniform *sampler, int channel) {
    const Pass *pass = compiled->pass;
    if (!program_uses(compiled->program, sampler->spelling)) return true;
    if (strcmp(sampler->type, "sampler2D") != 0 || channel >= CHANNELS)
        return source_fail(pass->source, sampler->line, "%s: a pass can read %d textures, each a sampler2D",
                           sampler->name, CHANNELS);
    if (pass->inputs[channel].kind == INPUT_UNSAID) {
        g_autofree char *why = g_strdup_printf("%s is read but holds nothing; add '//! channel %d FILE'",
                                               sampler->name, channel);
        return fail_for_channel(pass, channel, why);
    }
    g_ptr_array_add(compiled->samplers[channel], g_strdup(sampler->spelling));
    return true;
}

// A sampler whose name gives no channel takes the lowest that no other in `uniforms` has.
static bool connect_samplers(const PassProgram *compiled, const GArray *uniforms) {
    bool taken[CHANNELS] = {0};
    for (guint i = 0; i < uniforms->len; i++) {
        int channel = channel_named(g_array_index(uniforms, Uniform, i).name);
        if (channel >= 0) taken[channel] = true;
    }
    int next = 0;
    for (guint i = 0; i < uniforms->len; i++) {
        const Uniform *uniform = &g_array_index(uniforms, Uniform, i);
        if (!uniform_is_sampler(uniform)) continue;
        int channel = channel_named(uniform->name);
        while (channel < 0 && next < CHANNELS && taken[next]) next++;
        if (!connect_sampler(compiled, uniform, channel < 0 ? next++ : channel)) return false;
    }
    return true;
}

bool pass_program_create(PassProgram *compiled, const Pass *pass, const Controls *controls, Device *device) {
    *compiled = (PassProgram){.pass = pass, .values = controls_new()};
    bool shifts = pass->slot == SLOT_IMAGE && controls->quality.samples > 1;
    for (int i = 0; i < CHANNELS; i++) compiled->samplers[i] = g_ptr_array_new_with_free_func(g_free);
    compiled->checks_loops = device->kind == DEVICE_SOFTWARE && pass->translation->loops;
    g_autoptr(Translation) prelude = make_prelude(pass, controls);
    if (!prelude || !(compiled->program = compile(pass, prelude, shifts, compiled->checks_loops, device)))
        return false;

    const GArray *lists[] = {pass->translation->uniforms, prelude->uniforms};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (!connect_samplers(compiled, lists[i]) ||
            !uniforms_collect(compiled->values, compiled->program, lists[i], controls))
            return false;
    program_set(compiled->program, "two", 2);
    if (!program_uses(compiled->program, "events") && !compiled->checks_loops) return true;
    compiled->events =
        texture_new(device, (TextureLayout){"events", .format = TEXELS_R8, .size = {sizeof(Events), 1}});
    return compiled->events != NULL;
}

void pass_program_destroy(PassProgram *compiled) {
    controls_free(compiled->values);
    program_free(compiled->program);
    texture_free(compiled->events);
    for (int i = 0; i < CHANNELS; i++) g_clear_pointer(&compiled->samplers[i], g_ptr_array_unref);
}

static bool read_events(PassProgram *compiled) {
    Events events;
    if (!texture_read(compiled->events, &events)) return false;
    compiled->assertion_failed |= events.assertion_failed;
    const char *file = source_origin(compiled->pass->source, G_MAXINT).file;
    if (events.loop_cut_short)
        return fail(STATUS_SYSTEM,
                    "%s: a loop ran past the driver's limit of 65535 trips a pixel, all loops together; "
                    "shorten the loops, or use a GPU or a newer Mesa (26 has no limit)",
                    file);
    return events.loops_ended || !compiled->checks_loops ||
           fail(STATUS_SYSTEM, "%s: a loop never ends; see that its counter moves", file);
}

bool pass_program_draw(PassProgram *compiled, const Textures *textures, Moment moment, Texture *target) {
    Program *program = compiled->program;
    moment.size = target->layout.size;
    for (int channel = 0; channel < CHANNELS; channel++) {
        const Input *input = &compiled->pass->inputs[channel];
        const Texture *texture = textures_channel(textures, compiled->pass, channel);
        if (texture) moment.channel_sizes[channel] = texture->layout.size;
        for (guint i = 0; i < compiled->samplers[channel]->len; i++)
            program_bind(program, compiled->samplers[channel]->pdata[i], texture,
                         (Sampler){input->filter, input->repeats});
    }
    uniforms_advance(compiled->values, &moment);
    for (guint i = 0; i < compiled->values->parameters->len; i++) {
        const Parameter *uniform = compiled->values->parameters->pdata[i];
        program_set_all(program, uniform->identifier, uniform->value);
    }
    program_set(program, "pictureSize", moment.size.width, moment.size.height);
    program_set(program, "sampleOffset", moment.offset_x, moment.offset_y);
    program_bind(program, "events", compiled->events, SAMPLER_NEAREST);
    if (compiled->events)
        texture_write(compiled->events, 0, (Texels){TEXELS_R8, &(Events){0}, sizeof(Events)});
    return draw_run((Draw){.program = program, .target = target}) &&
           (!compiled->events || read_events(compiled));
}
