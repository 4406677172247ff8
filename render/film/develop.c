#include "film/develop.h"

#include "device/draw.h"

static int effects_of(const Developer *developer, const Grade *grade) {
    int effects = 0;
    if (developer->graded && grade->bloom > 0) effects |= EFFECT_BLOOM;
    if (grade->fringe != 0) effects |= EFFECT_FRINGE;
    if (grade->grain != 0 || grade->dither != 0) effects |= EFFECT_GRAIN;
    return effects;
}

static Program *compile(const Developer *developer, int effects) {
    bool scales = !size_equal(developer->source->layout.size, developer->output->layout.size);
    g_autofree char *switches = g_strdup_printf(
        "const bool READS_ENCODED = bool(%d), WRITES_LINEAR = bool(%d), SCALES = bool(%d), GRADES = bool(%d);\n"
        "const bool BLOOMS = bool(%d), FRINGES = bool(%d), GRAINS = bool(%d), KEEPS_ALPHA = bool(%d);\n",
        developer->source_encoded, developer->format == PIXELS_LINEAR, scales, developer->graded,
        effects & EFFECT_BLOOM, effects & EFFECT_FRINGE, effects & EFFECT_GRAIN, developer->keeps_alpha);
    return program_builtin(developer->output->device,
                           (Builtin){.name = "film/develop.frag", .preamble = switches});
}

static bool spread_bloom(Bloom *bloom, const Texture *light) {
    if (bloom->count == 0 && !bloom_create(bloom, light->device, light->layout.size)) return false;
    return bloom_spread(bloom, light);
}

bool developer_run(Developer *developer, const Grade *grade, Rational time) {
    int effects = effects_of(developer, grade);
    if (effects & EFFECT_BLOOM && !spread_bloom(&developer->bloom, developer->source)) return false;
    if (!developer->programs[effects]) developer->programs[effects] = compile(developer, effects);
    Program *program = developer->programs[effects];
    if (!program) return false;

    Size size = developer->output->layout.size;
    program_bind(program, "source", developer->source, SAMPLER_LINEAR);
    program_bind(program, "glow", developer->bloom.levels[0], SAMPLER_LINEAR);
    program_set(program, "size", size.width, size.height);
    program_set(program, "exposure", grade->exposure);
    program_set(program, "bloom", grade->bloom);
    program_set(program, "fringe", grade->fringe);
    program_set(program, "vignette", grade->vignette);
    program_set(program, "grain", grade->grain);
    program_set(program, "dither", developer->format == PIXELS_8 ? grade->dither / 255 : 0);
    program_set(program, "grainSeed", frame_at(time, rational(FASTEST_RATE, 1)));
    return draw_run((Draw){.program = program, .target = developer->output});
}

void developer_destroy(Developer *developer) {
    bloom_destroy(&developer->bloom);
    for (int i = 0; i < EFFECT_COMBINATIONS; i++) program_free(developer->programs[i]);
}
