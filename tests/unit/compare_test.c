#include "base/failure.h"
#include "image/tolerance.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const Size SIZES[] = {{160, 90}, {480, 270}, {1280, 720}};

static Frame *grey(Size size) {
    Frame *frame = frame_new(size, PIXELS_8);
    memset(frame->memory, 100, 4 * size_pixels(size));
    return frame;
}

static void add(Frame *frame, int x, int y, int levels) {
    for (int i = 0; i < 3; i++) frame_row(frame, y)[4 * x + i] += levels;
}

static void add_square(Frame *frame, int left, int top, int side, int levels) {
    for (int i = 0; i < side * side; i++) add(frame, left + i % side, top + i / side, levels);
}

// Moves a `share` of the pixels by a level: up with the chance `upward`, or else down.
static void sprinkle(Frame *frame, double share, double upward) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int y = 0; y < frame->size.height; y++)
        for (int x = 0; x < frame->size.width; x++)
            if (g_rand_double(random) < share) add(frame, x, y, g_rand_double(random) < upward ? 1 : -1);
}

static Difference from_grey(const Frame *frame) {
    g_autoptr(Frame) plain = grey(frame->size);
    return frames_compare(plain, frame);
}

// A NULL `limit` means that none may be broken.
static void assert_change_breaks(const Frame *before, const Frame *after, const char *rule,
                                 const char *limit) {
    Tolerance tolerance;
    assert_true(tolerance_parse(rule, &tolerance));
    Difference difference = frames_compare(before, after);
    g_autoptr(GString) broken = g_string_new(NULL);
    bool kept = tolerance_judge(&tolerance, &difference, broken);
    if (!limit || !strstr(broken->str, limit)) assert_string_equal(broken->str, limit ? limit : "");
    assert_int_equal(kept, !limit);
}

static void assert_breaks(const Frame *frame, const char *rule, const char *limit) {
    g_autoptr(Frame) plain = grey(frame->size);
    assert_change_breaks(plain, frame, rule, limit);
}

static void assert_keeps(const Frame *frame, const char *rule) { assert_breaks(frame, rule, NULL); }

static void measures_are_as_defined(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) frame = grey((Size){50, 20});
    assert_true(isinf(from_grey(frame).measures[MEASURE_PSNR]));
    add_square(frame, 47, 17, 3, -10);
    add(frame, 48, 18, -10);
    add(frame, 0, 0, 1);
    Difference difference = from_grey(frame);
    const double *measures = difference.measures;
    assert_float_equal(measures[MEASURE_PSNR], (10 * log10(255 * 255 * 1000 / (800 + 400 + 1.0))), 1e-4);
    assert_float_equal(measures[MEASURE_MAX], 20, 0);
    assert_float_equal(measures[MEASURE_OFF], 0.9, 1e-6);
    assert_float_equal(measures[MEASURE_BLOT], 9, 0);
    assert_float_equal(measures[MEASURE_SPECK], 9, 0);
    assert_float_equal(measures[MEASURE_NOISE], ((9 * ROUNDING_LEVELS + 1) / 1000.0), 1e-6);
    assert_float_equal(measures[MEASURE_DRIFT], (9 * ROUNDING_LEVELS / 256.0), 1e-6);
    assert_int_equal(difference.worst_x, 48);
    assert_int_equal(difference.worst_y, 18);
}

static void a_faint_shift_fails_at_every_size(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        g_autoptr(Frame) frame = grey(SIZES[i]);
        sprinkle(frame, 0.25, 1);
        assert_true(from_grey(frame).measures[MEASURE_PSNR] > 53);
        assert_breaks(frame, NULL, "noise");
    }
}

static void a_faint_shift_of_one_part_fails(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) frame = grey(SIZES[2]);
    add_square(frame, 604, 300, 16, 1);
    assert_breaks(frame, NULL, "drift");
}

static void a_faint_blot_fails_wherever_it_lies(void **state G_GNUC_UNUSED) {
    const Size size = {483, 270};
    for (int i = 0; i < 9 * 9; i++) {
        int x = i % 9, y = i / 9;
        g_autoptr(Frame) near = grey(size), far = grey(size);
        add_square(near, x, y, 5, 3);
        add_square(far, size.width - 5 - x, size.height - 5 - y, 5, -3);
        assert_breaks(near, NULL, "blot 25 >");
        assert_breaks(far, NULL, "blot 25 >");
    }
}

// Every other column is brighter, so no part of it is calm.
static Frame *striped(Size size) {
    Frame *frame = grey(size);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x += 2) add(frame, x, y, -50);
    return frame;
}

static void a_thin_line_in_detail_fails_only_if_it_glares(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) before = striped(SIZES[2]), faint = striped(SIZES[2]), glaring = striped(SIZES[2]);
    for (int y = 101; y < 125; y++) {
        add(faint, 99, y, GLARING_LEVELS);
        add(glaring, 99, y, GLARING_LEVELS + 1);
    }
    assert_float_equal(frames_compare(before, faint).measures[MEASURE_BLOT], 5, 0);
    assert_change_breaks(before, faint, NULL, NULL);
    assert_change_breaks(before, glaring, NULL, "streak 16 >");
}

static void rounding_and_stray_pixels_in_detail_pass(void **state G_GNUC_UNUSED) {
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        g_autoptr(Frame) before = striped(SIZES[i]), frame = striped(SIZES[i]);
        sprinkle(frame, 0.1, 0.5);
        for (int stray = 0; stray < 6; stray++) add(frame, 20 * stray, 11 * stray, 150);
        assert_change_breaks(before, frame, NULL, NULL);
        assert_change_breaks(before, frame, "strict", "noise");
        assert_change_breaks(before, frame, "strict,noise=0.12,drift=0.35,off=0.5", NULL);
    }
    g_autoptr(Frame) before = striped((Size){16, 16}), tiny = striped((Size){16, 16});
    add(tiny, 3, 3, 150);
    assert_change_breaks(before, tiny, NULL, NULL);
    assert_change_breaks(before, tiny, "default,off=0", "off");
}

static void many_stray_pixels_fail(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) before = striped(SIZES[0]), frame = striped(SIZES[0]);
    for (int i = 0; i < 16 * 9; i++) add(frame, 10 * (i % 16), 10 * (i / 16), 50);
    assert_change_breaks(before, frame, NULL, "off 1% >");
    assert_change_breaks(before, frame, "default,off=1%", NULL);
}

static void a_speck_gained_or_lost_fails_even_in_a_corner(void **state G_GNUC_UNUSED) {
    const Size size = SIZES[0];
    const int places[][2] = {{0, 0}, {80, 40}, {size.width - 1, size.height - 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(Frame) plain = grey(size), frame = grey(size);
        add(frame, places[i][0], places[i][1], SPECK_LEVELS);
        assert_keeps(frame, NULL);
        add(frame, places[i][0], places[i][1], 1);
        assert_breaks(frame, NULL, "speck 1 > 0");
        assert_change_breaks(frame, plain, "strict", "speck 1 > 0");
        assert_keeps(frame, "default,speck=1");
    }
}

static void a_star_is_seen_through_dither_and_may_move_a_pixel(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) sky = grey(SIZES[0]), star = grey(SIZES[0]), moved = grey(SIZES[0]);
    sprinkle(sky, 0.5, 0.5);
    sprinkle(star, 0.5, 0.5);
    sprinkle(moved, 0.5, 0.5);
    add(star, 50, 50, 40);
    add(moved, 51, 50, 40);
    assert_change_breaks(star, sky, NULL, "speck 1 > 0");
    assert_change_breaks(star, moved, NULL, NULL);
}

static void only_a_noisy_picture_may_have_a_rare_speck(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) frame = grey(SIZES[2]);
    for (int i = 0; i < OFF_PER_SPECK; i++) add(frame, 20 * (i % 60), 20 * (i / 60), 5);
    add(frame, 600, 400, 70);
    assert_keeps(frame, NULL);
    add(frame, 700, 400, 70);
    assert_breaks(frame, NULL, "speck 1 > 0");
}

static bool passes_between(const char *rule, const char *old_renderer, const char *renderer, int levels) {
    g_autoptr(Frame) before = striped(SIZES[0]), after = striped(SIZES[0]);
    add(after, 9, 9, levels);
    Facts old = {{[FACT_RENDERER] = (char *)old_renderer, [FACT_DRIVER] = (char *)"4.5"}};
    Facts new = {{[FACT_RENDERER] = (char *)renderer, [FACT_DRIVER] = (char *)"4.5"}};
    Tolerance tolerance;
    assert_true(tolerance_parse(rule, &tolerance));
    tolerance = tolerance_between(tolerance, &old, &new);
    Difference difference = frames_compare(before, after);
    g_autoptr(GString) broken = g_string_new(NULL);
    return tolerance_judge(&tolerance, &difference, broken);
}

static void one_renderer_has_no_noise_but_its_cpu_s_rounding(void **state G_GNUC_UNUSED) {
    const char *software = "llvmpipe (LLVM 15.0.6, 256 bits)", *other = "Some Chip";
    assert_true(passes_between(NULL, software, software, ROUNDING_LEVELS));
    assert_false(passes_between(NULL, software, software, ROUNDING_LEVELS + 1));
    assert_false(passes_between("strict", software, software, ROUNDING_LEVELS + 1));
    assert_true(passes_between(NULL, other, other, 0));
    assert_false(passes_between(NULL, other, other, 1));

    assert_true(passes_between(NULL, software, other, 100));
    assert_true(passes_between(NULL, NULL, NULL, 100));
    assert_true(passes_between("default,off=0.5", other, other, 100));
    assert_true(passes_between("psnr=40", other, other, 100));
}

static void a_rule_is_the_limits_that_it_names(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) frame = grey(SIZES[0]);
    assert_keeps(frame, "exact");
    add(frame, 0, 0, 1);
    assert_breaks(frame, "exact", "max 1 > 0");
    add_square(frame, 10, 10, 20, 4);
    assert_keeps(frame, "psnr=50");
    assert_keeps(frame, "MAX=4, off=3");
    assert_breaks(frame, "psnr=52", "psnr 51.65 < 52");
    assert_breaks(frame, "default,psnr=50", "blot");
}

static void bad_rules_are_refused(void **state G_GNUC_UNUSED) {
    const char *rules[] = {"",        ",",           "40",    "psnr=", "psnr=nan", "max=256",
                           "blot=1%", "exact,max=1", "off=%", "=1",    "max=1,"};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        Tolerance tolerance;
        assert_false(tolerance_parse(rules[i], &tolerance));
        Failure failure = failure_take();
        assert_int_equal(failure.status, STATUS_BAD_INPUT);
        g_free(failure.message);
    }
}

static void depths_compare_by_value(void **state G_GNUC_UNUSED) {
    g_autoptr(Frame) deep = frame_new((Size){3, 1}, PIXELS_16);
    uint16_t *values = (void *)deep->memory;
    for (int i = 0; i < 12; i++) values[i] = 100 * 257;
    assert_keeps(deep, "exact");
    values[11]++;
    assert_breaks(deep, "exact", "max 0.003891 > 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_are_as_defined),
        cmocka_unit_test(a_faint_shift_fails_at_every_size),
        cmocka_unit_test(a_faint_shift_of_one_part_fails),
        cmocka_unit_test(a_faint_blot_fails_wherever_it_lies),
        cmocka_unit_test(a_thin_line_in_detail_fails_only_if_it_glares),
        cmocka_unit_test(rounding_and_stray_pixels_in_detail_pass),
        cmocka_unit_test(many_stray_pixels_fail),
        cmocka_unit_test(a_speck_gained_or_lost_fails_even_in_a_corner),
        cmocka_unit_test(a_star_is_seen_through_dither_and_may_move_a_pixel),
        cmocka_unit_test(only_a_noisy_picture_may_have_a_rare_speck),
        cmocka_unit_test(one_renderer_has_no_noise_but_its_cpu_s_rounding),
        cmocka_unit_test(a_rule_is_the_limits_that_it_names),
        cmocka_unit_test(bad_rules_are_refused),
        cmocka_unit_test(depths_compare_by_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
