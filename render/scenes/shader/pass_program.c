#include "scenes/shader/pass_program.h"

#include "base/controls_glsl.h"
#include "base/failure.h"
#include "device/draw.h"
#include "scenes/shader/dialects/dialects.h"
#include "scenes/shader/samplers.h"

// As in wrapper.glsl: whether any pixel reported each.
typedef struct {
    uint8_t loops_ended, loop_cut_short, assertion_failed;
} Events;

static char *prelude_of(const Pass *pass) {
    const char *file =
        pass->dialect && pass->dialect->prelude ? pass->dialect->prelude : "shadertoy/uniforms.glsl";
    return g_strdup_printf("#include \"%s\"\n%s", file, pass->prelude->str);
}

bool pass_translate(Pass *pass, const GPtrArray *definitions) {
    static const Product products[] = {[TARGET_CUBE] = PRODUCT_CUBE, [TARGET_SOUND] = PRODUCT_SOUND};
    g_autofree char *prelude = prelude_of(pass);
    TranslateOptions options = {.product = products[pass->target->layout.kind],
                                .prelude = prelude,
                                .definitions = definitions,
                                .ignored = pass->dialect ? pass->dialect->directives : NULL};
    if (!(pass->translation = translate_shader(pass->source, options))) return false;
    if (!pass->dialect) pass->dialect = pass->translation->has_main ? &dialect_plain : &dialect_shadertoy;
    return samplers_assign(pass, pass->translation->uniforms);
}

static Printout *print(const Pass *pass, const Choices *choices, Workarounds workarounds) {
    g_autoptr(GString) supplied = g_string_new(NULL);
    controls_glsl_append(supplied, choices);
    g_autofree char *prelude = prelude_of(pass);
    g_string_append(supplied, prelude);
    for (int i = 0; i < NUMBERED_CHANNELS; i++)
        g_string_append_printf(supplied, "uniform %s iChannel%d;\n", channel_sampler_type(&pass->channels[i]),
                               i);
    return translation_print(pass->translation,
                             (PrintOptions){supplied->str,
                                            .workarounds = workarounds | pass->dialect->workarounds,
                                            .inputs = pass->dialect->inputs});
}

Printout *pass_print(const Pass *pass, const Choices *choices) { return print(pass, choices, 0); }

bool pass_find_reads(const Pass *pass, const Choices *choices, bool is_read[MOST_CHANNELS]) {
    g_autoptr(Printout) shader = pass_print(pass, choices);
    if (!shader) return false;
    uniforms_mark_reads(pass, shader->uniforms, is_read);
    uniforms_mark_reads(pass, shader->supplied_uniforms, is_read);
    return true;
}

static Program *compile(const PassProgram *compiled, const Printout *shader, const Scene *scene) {
    TargetKind kind = compiled->pass->target->layout.kind;
    g_autofree char *switches = g_strdup_printf(
        "#version 450\n#define IS_IMAGE %d\n#define IS_CUBE %d\n#define IS_SOUND %d\n#define KEEPS_ALPHA %d\n"
        "#define SHIFTS_SAMPLES %d\n#define GUARDS_DIVISIONS %d\n#define CHECKS_LOOPS %d\n#define LIES_OVER_BLACK %d",
        kind == TARGET_IMAGE, kind == TARGET_CUBE, kind == TARGET_SOUND, scene->keeps_alpha,
        scene->choices->quality.samples > 1, compiled->device->kind == DEVICE_SOFTWARE,
        compiled->checks_loops, compiled->pass->dialect->lies_over_black);
    g_autoptr(Source) wrapper = source_new();
    source_add_text(wrapper, "switches", switches);
    g_autoptr(Source) whole =
        source_add_builtin(wrapper, "shadertoy/wrapper.glsl") ? glsl_expand(wrapper) : NULL;
    if (!whole) return NULL;
    source_add_lines(whole, shader->glsl);
    return program_new(compiled->device, (Stages){.fragment = whole});
}

static bool prepare(PassProgram *compiled, const Scene *scene) {
    Pass *pass = compiled->pass;
    Device *device = compiled->device;
    const Choices *choices = scene->choices;
    g_autoptr(Printout) shader = print(pass, choices,
                                       device->kind == DEVICE_SOFTWARE ? WORKAROUNDS_FOR_LLVMPIPE
                                       : device->kind == DEVICE_NATIVE ? WORKAROUNDS_FOR_GLSLANG
                                                                       : 0);
    if (!shader || !samplers_check_count(shader)) return false;
    compiled->checks_loops = device->kind == DEVICE_SOFTWARE && shader->loops;
    if (!(compiled->program = compile(compiled, shader, scene))) return false;

    compiled->uniforms = uniform_table_new(pass, compiled->program);
    if (!samplers_assign(pass, shader->uniforms)) return false; // an array's length may have been a parameter
    if (!uniform_table_add(compiled->uniforms, shader->uniforms, choices->controls)) return false;
    if (!uniform_table_add(compiled->uniforms, shader->supplied_uniforms, choices->controls)) return false;
    program_set(compiled->program, "two", 2);
    if (!program_uses(compiled->program, "events") && !compiled->checks_loops) return true;
    compiled->events = texture_new(
        device, (TextureLayout){.label = "events", .format = TEXELS_R8, .size = {sizeof(Events), 1}});
    return compiled->events != NULL;
}

PassProgram *pass_program_new(Pass *pass, const Scene *scene, Device *device) {
    g_autoptr(PassProgram) compiled = g_new(PassProgram, 1);
    *compiled = (PassProgram){.pass = pass, .device = device};
    return prepare(compiled, scene) ? g_steal_pointer(&compiled) : NULL;
}

void pass_program_free(PassProgram *compiled) {
    if (!compiled) return;
    uniform_table_free(compiled->uniforms);
    program_free(compiled->program);
    texture_free(compiled->events);
    g_free(compiled);
}

static bool read_events(PassProgram *compiled) {
    Events events;
    if (!texture_read(compiled->events, &events)) return false;
    compiled->assertion_failed |= events.assertion_failed;
    const char *file = source_origin(compiled->pass->source, G_MAXINT).file;
    if (events.loop_cut_short)
        return fail(STATUS_SYSTEM,
                    "%s: a loop ran past the driver's limit of 65535 trips a pixel, all loops together; "
                    "shorten the loops, or use --device native, a GPU or a newer Mesa (26 has no limit)",
                    file);
    return events.loops_ended || !compiled->checks_loops ||
           fail(STATUS_SYSTEM, "%s: a loop never ends; see that its counter moves", file);
}

bool pass_program_draw(PassProgram *compiled, const PassDraw *draw) {
    Program *program = compiled->program;
    Size size = draw->target->layout.size;
    if (!uniform_table_send(compiled->uniforms, compiled->device, draw)) return false;
    program_set(program, "pictureSize", size.width, size.height);
    program_set(program, "sampleOffset", compiled->shifts * draw->shot->offset_x,
                compiled->shifts * draw->shot->offset_y);
    program_set(program, "isRaw", draw->shot->is_raw);
    program_bind(program, "events", compiled->events, SAMPLER_NEAREST);
    if (compiled->events)
        texture_write(compiled->events, 0, (Texels){TEXELS_R8, &(Events){0}, sizeof(Events)});
    for (int face = 0; face < draw->target->layout.layers; face++) {
        program_set(program, "cubeFace", face);
        if (!draw_run((Draw){.program = program, .target = draw->target, .layer = face})) return false;
    }
    return !compiled->events || read_events(compiled);
}
