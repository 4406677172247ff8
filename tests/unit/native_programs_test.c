// Generated programs. For a longer hunt, give the first seed and how many: native_programs_test 1000 5000
#include "native.h"
#include "native_generator.h"

#include <stdlib.h>

static const Size SIZE = {13, 11};
static int first_seed, seed_count = 24;

// Its pictures with two sets of uniforms.
static GBytes *pictures_of(Device *device, const char *glsl) {
    uint8_t noise[16 * 16];
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)(i * i * i / 7);
    g_autoptr(Texture) texture =
        texture_of(device, (TextureLayout){.format = TEXELS_R8, .size = {16, 16}, .mipmapped = true}, noise);
    g_autoptr(Program) program = program_of(device, glsl);
    program_bind(program, "noise", texture, (Sampler){FILTER_MIPMAP, true});
    GByteArray *pictures = g_byte_array_new();
    for (int turn = 0; turn < 2; turn++) {
        program_set(program, "u", turn ? 2 : 69, turn ? -7 : 4, 1 + turn);
        program_set(program, "flag", turn);
        for (int i = 0; i < 4; i++) {
            g_autofree char *name = g_strdup_printf("listed[%d]", i);
            program_set(program, name, 3 * i + turn);
        }
        g_autofree float *picture = picture_of(device, program, SIZE);
        g_byte_array_append(pictures, (const guint8 *)picture, size_pixels(SIZE) * sizeof(float[4]));
    }
    return g_byte_array_free_to_bytes(pictures);
}

// Each seed is drawn on the judge and with one instruction set, in turn, from `first_set` on.
static void assert_agreement(Device *judge, int first_set, bool has_derivatives, int count) {
    int disagreements = 0;
    for (int seed = first_seed; seed < first_seed + count; seed++) {
        const char *set = INSTRUCTION_SETS[first_set + seed % (G_N_ELEMENTS(INSTRUCTION_SETS) - first_set)];
        g_autoptr(Device) device = open_capped(set);
        g_autofree char *glsl = generate_shader(seed, has_derivatives);
        g_autoptr(GBytes) got = pictures_of(device, glsl), wanted = pictures_of(judge, glsl);
        if (g_bytes_equal(got, wanted)) continue;
        fprintf(stderr, "seed %d is drawn differently with %s:\n%s\n", seed, set, glsl);
        disagreements++;
    }
    assert_int_equal(disagreements, 0);
}

static void both_engines_draw_the_same(void **state G_GNUC_UNUSED) {
    g_autoptr(Device) software = device_open(DEVICE_SOFTWARE);
    assert_agreement(software, 0, false, seed_count);
}

static void derivatives_in_any_place_are_the_same_at_any_lane_width(void **state G_GNUC_UNUSED) {
    g_autoptr(Device) widest = open_capped(INSTRUCTION_SETS[0]);
    assert_agreement(widest, 1, true, seed_count / 4);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = (int)strtol(arguments[1], NULL, 10);
        seed_count = (int)strtol(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_engines_draw_the_same),
        cmocka_unit_test(derivatives_in_any_place_are_the_same_at_any_lane_width)};
    return cmocka_run_group_tests(tests, use_empty_cache, remove_cache);
}
