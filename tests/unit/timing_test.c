#include "unit.h"

#include "base/timing.h"

enum { SEED = 125, TRIALS = 20000 };

static void assert_rational(Rational value, int64_t numerator, int64_t denominator) {
    assert_int_equal(value.numerator, numerator);
    assert_int_equal(value.denominator, denominator);
}

static void every_form_of_time_is_exact(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *text;
        int64_t numerator, denominator;
    } cases[] = {
        {"11.5", 23, 2},
        {"11.5s", 23, 2},
        {"0:11.5", 23, 2},
        {"345f", 23, 2},
        {"345F", 23, 2},
        {"23/2", 23, 2},
        {"24b", 288, 25},
        {"-1:30", -90, 1},
        {".25", 1, 4},
        {"+7.", 7, 1},
        {"-0", 0, 1},
        {"1:00:00", 3600, 1},
        {"1000000", 1000000, 1},
        {"0.500000000000000000000001", 1, 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Rational seconds;
        assert_true(time_parse(cases[i].text, rational(30, 1), &seconds));
        assert_rational(seconds, cases[i].numerator, cases[i].denominator);
    }
}

static void what_is_no_time_is_refused(void **state G_GNUC_UNUSED) {
    static const char *const texts[] = {"",
                                        "nan",
                                        "inf",
                                        "1e999",
                                        "1x",
                                        "1,5",
                                        ".",
                                        "-",
                                        "1/0",
                                        "0:60",
                                        "1.5:30",
                                        "1:2f",
                                        "1:2:3:4",
                                        "1000001",
                                        " 1",
                                        "--1",
                                        "99999999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_false(time_parse(texts[i], rational(30, 1), &(Rational){0}));
        assert_refused("is not a time");
    }
}

static void ntsc_nicknames_mean_their_fractions(void **state G_GNUC_UNUSED) {
    Rational rate;
    assert_true(rate_parse("29.97", &rate));
    assert_rational(rate, 30000, 1001);
    assert_true(rate_parse("23.976", &rate));
    assert_rational(rate, 24000, 1001);
    assert_true(rate_parse("2997/100", &rate));
    assert_rational(rate, 2997, 100);
    assert_true(rate_parse("12.5", &rate));
    assert_rational(rate, 25, 2);

    static const char *const bad[] = {"0", "-30", "1001", "1/1001", "30fps", "nan", "1/0"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        assert_false(rate_parse(bad[i], &rate));
        assert_refused("is not a rate");
    }
}

static void the_flight_has_692_frames(void **state G_GNUC_UNUSED) {
    FrameRange range = frames_between(rational(0, 1), rational(2304, 100), rational(30, 1));
    assert_int_equal(range.first, 0);
    assert_int_equal(range.count, 692);
}

static Rational random_rate(GRand *random) {
    int denominator = g_rand_int_range(random, 1, 1002);
    return rational(g_rand_int_range(random, denominator, 240 * denominator), denominator);
}

static Rational random_time(GRand *random) {
    return rational(g_rand_int_range(random, -1000000, 1000000), g_rand_int_range(random, 1, 10000));
}

static bool is_before(Rational a, Rational b) {
    return a.numerator * b.denominator < b.numerator * a.denominator;
}

static void a_range_holds_just_the_frames_between_its_ends(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        Rational rate = random_rate(random), from = random_time(random), to = random_time(random);
        FrameRange range = frames_between(from, to, rate);
        int64_t end = range.first + range.count;
        assert_true(is_before(frame_time(range.first - 1, rate), from));
        assert_false(is_before(frame_time(range.first, rate), from));
        assert_true(is_before(frame_time(end - 1, rate), to));
        assert_false(is_before(frame_time(end, rate), to));
        assert_int_equal(frame_at(frame_time(end, rate), rate), end);
    }
}

static void times_and_rates_read_back_as_written(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        Rational time = random_time(random), rate = trial ? random_rate(random) : rational(2997, 100), read;
        g_autoptr(GString) time_text = g_string_new(NULL), rate_text = g_string_new(NULL);
        append_rational(time_text, time);
        assert_true(time_parse(time_text->str, rate, &read));
        assert_rational(read, time.numerator, time.denominator);
        append_rational(rate_text, rate);
        assert_true(rate_parse(rate_text->str, &read));
        assert_rational(read, rate.numerator, rate.denominator);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_time_is_exact),
        cmocka_unit_test(what_is_no_time_is_refused),
        cmocka_unit_test(ntsc_nicknames_mean_their_fractions),
        cmocka_unit_test(the_flight_has_692_frames),
        cmocka_unit_test(a_range_holds_just_the_frames_between_its_ends),
        cmocka_unit_test(times_and_rates_read_back_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
