#include "scenes/shader/target.h"

#include "base/failure.h"
#include "glsl/parse.h"

#include <math.h>

#define FULL_SIZE_FLOATS .kind = TARGET_BUFFER, .size.scale = 1, .format = TEXELS_RGBA32F

static const TargetLayout lettered[] = {
    {.name = "Buffer A", .letter = 'A', .hash_number = 0, FULL_SIZE_FLOATS},
    {.name = "Buffer B", .letter = 'B', .hash_number = 1, FULL_SIZE_FLOATS},
    {.name = "Buffer C", .letter = 'C', .hash_number = 2, FULL_SIZE_FLOATS},
    {.name = "Buffer D", .letter = 'D', .hash_number = 3, FULL_SIZE_FLOATS},
    {.name = "Image", .letter = 'I', .hash_number = 4, .kind = TARGET_IMAGE},
    {.name = "Cube A",
     .letter = 'X',
     .hash_number = 5,
     .kind = TARGET_CUBE,
     .size.fixed = {1024, 1024},
     .format = TEXELS_RGBA16F,
     .shape = SHAPE_CUBE},
    {.name = "Sound", .letter = 'S', .hash_number = 6, .kind = TARGET_SOUND},
};

const TargetLayout *target_lettered(char letter) {
    for (size_t i = 0; i < G_N_ELEMENTS(lettered); i++)
        if (lettered[i].letter == g_ascii_toupper(letter)) return &lettered[i];
    return NULL;
}

static bool has_textures(const Target *target) {
    return target->in_use && target->layout.kind < TARGET_IMAGE;
}

typedef struct {
    Size picture;
    Values values;
} Variables;

// All of a formula's numbers are floats. A name that means nothing is left in, and spoils it.
static gboolean append_term(const GMatchInfo *match, GString *glsl, void *context) {
    const Variables *variables = context;
    g_autofree char *term = g_match_info_fetch(match, 0);
    const Parameter *parameter = controls_find(variables->values.choices->controls, term + 1);
    double value = *term != '$'                   ? g_ascii_strtod(term, NULL)
                   : strcmp(term, "$WIDTH") == 0  ? variables->picture.width
                   : strcmp(term, "$HEIGHT") == 0 ? variables->picture.height
                   : parameter                    ? values_number(variables->values, parameter->name)
                                                  : NAN;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(glsl, "(%s)", g_ascii_formatd(digits, sizeof digits, "%.9e", value));
    return false;
}

static bool apply_formula(const char *formula, Variables variables, int *side) {
    if (!formula) return true;
    g_autoptr(GRegex) term = g_regex_new("\\$\\w+|(?<!\\w)(\\d+\\.?\\d*|\\.\\d+)", G_REGEX_RAW, 0, NULL);
    g_autofree char *glsl = g_regex_replace_eval(term, formula, -1, 0, 0, append_term, &variables, NULL);
    double value = glsl_calculate(glsl);
    if (isnan(value)) return fail(STATUS_BAD_INPUT, "its size '%s' cannot be worked out", formula);
    if (value > LARGEST_SIDE)
        return fail(STATUS_BAD_INPUT, "its size '%s' is over %d pixels", formula, LARGEST_SIDE);
    *side = (int)MAX(value, 1);
    return true;
}

bool target_size(const Target *target, Size picture, Values values, Size *size) {
    SizeRule rule = target->layout.size;
    *size = rule.scale > 0 ? size_scaled(picture, rule.scale) : rule.fixed;
    Variables variables = {picture, values};
    return (apply_formula(rule.width, variables, &size->width) &&
            apply_formula(rule.height, variables, &size->height)) ||
           failure_prefix("%s", target->layout.name);
}

double target_bytes(const Target *target, Size size) {
    if (!has_textures(target)) return 0;
    double pair = 2 * (double)texel_bytes(target->layout.format);
    return (double)size_pixels(size) * pair * (target->mipmapped ? 4.0 / 3 : 1);
}

bool target_start(Target *target, Device *device, Size picture, Values values) {
    if (!has_textures(target)) return true;
    Size size;
    if (!target_size(target, picture, values, &size)) return false;
    TextureLayout layout = {.label = target->layout.name,
                            .format = target->layout.format,
                            .size = size,
                            .shape = target->layout.shape,
                            .mipmapped = target->mipmapped};
    target->latest = texture_new(device, layout);
    target->next = texture_new(device, layout);
    if (!target->latest || !target->next) return false;
    target_reset(target);
    return true;
}

void target_free(Target *target) {
    texture_free(target->latest);
    texture_free(target->next);
    g_free(target);
}

void target_reset(const Target *target) {
    if (!has_textures(target)) return;
    texture_clear(target->latest, (float[4]){0});
    texture_clear(target->next, (float[4]){0});
    texture_update_mipmaps(target->latest);
}

void target_swap(Target *target) {
    Texture *drawn = target->next;
    target->next = target->latest;
    target->latest = drawn;
    texture_update_mipmaps(drawn);
}
