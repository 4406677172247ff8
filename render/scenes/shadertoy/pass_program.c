#include "scenes/shadertoy/pass_program.h"

#include "base/failure.h"
#include "device/program.h"
#include "scenes/shadertoy/channels.h"

#include <string.h>

// As in wrapper.glsl: whether any pixel ended each way.
typedef struct {
    GLuint whole, cut_short;
} LoopReport;

static Translation *make_prelude(const Pass *pass, const Controls *controls) {
    g_autoptr(GString) declarations = g_string_new(NULL);
    append_declarations(declarations, controls);
    g_autoptr(Source) source = source_new();
    source_add_text(source, "parameters", declarations->str);
    if (!source_add_builtin(source, "shadertoy/uniforms.glsl")) return NULL;
    return translate_prelude(source, pass->translation);
}

// Lines that are not the shader's are numbered past the end of any source, so no error is blamed on one.
static GLuint compile(const Pass *pass, const Translation *prelude, bool shifts, bool checks_loops,
                      Device *gpu) {
    g_autofree char *switches = g_strdup_printf(
        "#version 450\n#line %d\n#define IS_IMAGE %d\n#define SHIFTS_SAMPLES %d\n#define CHECKS_LOOPS %d",
        LARGEST_SOURCE_BYTES, pass->slot == SLOT_IMAGE, shifts, checks_loops);
    g_autoptr(Source) whole = source_new();
    whole->original = pass->source;
    source_add_text(whole, "switches", switches);
    if (!source_add_builtin(whole, "shadertoy/wrapper.glsl")) return 0;
    source_add_text(whole, "prelude", prelude->glsl->str);
    source_add_text(whole, "numbering", "#line 1");
    source_add_text(whole, "shader", pass->translation->glsl->str);
    return program_compile(gpu, (Stages){.fragment = whole});
}

static bool is_used(GLuint program, const Uniform *uniform) {
    return glGetUniformLocation(program, uniform->spelling) >= 0;
}

static bool connect_sampler(const PassProgram *compiled, const Uniform *sampler, int channel) {
    const Pass *pass = compiled->pass;
    if (!is_used(compiled->program, sampler)) return true;
    if (strcmp(sampler->type, "sampler2D") != 0 || channel >= CHANNELS)
        return source_fail(pass->source, sampler->line, "%s: a pass can read %d textures, each a sampler2D",
                           sampler->name, CHANNELS);
    if (pass->inputs[channel].kind == INPUT_UNSAID) {
        g_autofree char *why = g_strdup_printf("%s is read but holds nothing; add '//! channel %d FILE'",
                                               sampler->name, channel);
        return fail_for_channel(pass, channel, why);
    }
    uniform_int(compiled->program, sampler->spelling, channel);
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

bool pass_program_create(PassProgram *compiled, const Pass *pass, const Controls *controls, Device *gpu) {
    *compiled = (PassProgram){.pass = pass, .values = controls_new()};
    bool shifts = pass->slot == SLOT_IMAGE && controls->quality.samples > 1;
    bool checks_loops = gpu->software && pass->translation->loops;
    g_autoptr(Translation) prelude = make_prelude(pass, controls);
    if (!prelude || !(compiled->program = compile(pass, prelude, shifts, checks_loops, gpu))) return false;

    const GArray *lists[] = {pass->translation->uniforms, prelude->uniforms};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (!connect_samplers(compiled, lists[i]) ||
            !uniforms_collect(compiled->values, compiled->program, lists[i], controls))
            return false;
    if (checks_loops) {
        glCreateBuffers(1, &compiled->loop_report);
        glNamedBufferStorage(compiled->loop_report, sizeof(LoopReport), &(LoopReport){0},
                             GL_DYNAMIC_STORAGE_BIT);
        uniform_int(compiled->program, "two", 2);
    }
    return true;
}

void pass_program_destroy(PassProgram *compiled) {
    controls_free(compiled->values);
    if (compiled->loop_report) glDeleteBuffers(1, &compiled->loop_report);
}

static bool check_loops(const PassProgram *compiled) {
    LoopReport report;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(compiled->loop_report, 0, sizeof report, &report);
    glNamedBufferSubData(compiled->loop_report, 0, sizeof report, &(LoopReport){0});
    const char *file = source_origin(compiled->pass->source, G_MAXINT).file;
    if (!report.cut_short)
        return report.whole || fail(STATUS_SYSTEM, "%s: a loop never ends; see that its counter moves", file);
    return fail(STATUS_SYSTEM,
                "%s: a loop ran past the driver's limit of 65535 trips a pixel, all loops together; "
                "shorten the loops, or use a GPU or a newer Mesa (26 has no limit)",
                file);
}

bool pass_program_draw(const PassProgram *compiled, const Moment *moment, const Target *target) {
    GLuint program = compiled->program;
    uniforms_advance(compiled->values, moment);
    uniform_parameters(program, compiled->values);
    uniform_vec2(program, "pictureSize", moment->size.width, moment->size.height);
    uniform_vec2(program, "sampleOffset", moment->offset_x, moment->offset_y);
    if (compiled->loop_report) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, compiled->loop_report);
    (compiled->pass->translation->loops ? target_fill_heavy : target_fill)(target, program);
    return !compiled->loop_report || check_loops(compiled);
}
