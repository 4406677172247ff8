#include "base/failure.h"
#include "base/numbering.h"
#include "cli/render/shard.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { SEED = 20240611, TRIALS = 2000 };

static FrameRange shard(int index, int count, FrameRange whole) {
    g_autofree char *text = g_strdup_printf("%d/%d", index, count);
    FrameRange frames;
    assert_true(shard_parse(text, whole, &frames));
    return frames;
}

static void assert_bad_input(bool ok) {
    Failure failure = failure_take();
    g_free(failure.message);
    assert_false(ok);
    assert_int_equal(failure.status, STATUS_BAD_INPUT);
}

static void shards_tile_any_range_evenly(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    const int furthest = LATEST_SECOND * FASTEST_RATE;
    for (int trial = 0; trial < TRIALS; trial++) {
        FrameRange whole = {g_rand_int_range(random, -furthest, furthest),
                            g_rand_int_range(random, 1, trial % 2 ? 100 : 2 * furthest)};
        int count = g_rand_int_range(random, 1, (int)MIN(whole.count, 200) + 1);
        int64_t reached = whole.first;
        for (int index = 1; index <= count; index++) {
            FrameRange frames = shard(index, count, whole);
            assert_int_equal(frames.first, reached);
            assert_in_range(frames.count, whole.count / count, (whole.count + count - 1) / count);
            reached += frames.count;
        }
        assert_int_equal(reached, whole.first + whole.count);
    }
}

static void the_largest_job_does_not_overflow(void **state G_GNUC_UNUSED) {
    FrameRange last = shard(2000000000, 2000000000, (FrameRange){-1000000000, 2000000000});
    assert_int_equal(last.first, 999999999);
    assert_int_equal(last.count, 1);
}

static void bad_shards_are_refused(void **state G_GNUC_UNUSED) {
    const char *texts[] = {"",
                           "1",
                           "0/3",
                           "4/3",
                           "1/0",
                           "-1/3",
                           "1/3/5",
                           "1/3x",
                           "1.5/3",
                           " 1/3 ",
                           "1/11",
                           "/",
                           "1/99999999999999999999"};
    FrameRange frames;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_bad_input(shard_parse(texts[i], (FrameRange){0, 10}, &frames));
}

static void a_frames_name_gives_back_its_number(void **state G_GNUC_UNUSED) {
    const char *patterns[] = {"f_%04d.png", "a/b%d.png", "##.exr", "100%/7#####0.jpg", "%s%n_%012d.png"};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        Numbering numbering;
        assert_true(numbering_parse(patterns[trial % G_N_ELEMENTS(patterns)], &numbering));
        int64_t number = (int32_t)g_rand_int(random) / (1 << trial % 31), found;
        g_autofree char *path = numbering_path(&numbering, number);
        g_autofree char *name = g_path_get_basename(path);
        assert_true(numbering_match(&numbering, name, &found));
        assert_int_equal(found, number);
    }
}

static void other_names_are_not_frames(void **state G_GNUC_UNUSED) {
    const char *names[] = {"f_1.png", "f_00001.png", "g_0001.png", "f_0001.jpg", "f_.png", "f_00x1.png", "f"};
    Numbering numbering;
    assert_true(numbering_parse("f_%04d.png", &numbering));
    int64_t number;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_false(numbering_match(&numbering, names[i], &number));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_tile_any_range_evenly), cmocka_unit_test(the_largest_job_does_not_overflow),
        cmocka_unit_test(bad_shards_are_refused),       cmocka_unit_test(a_frames_name_gives_back_its_number),
        cmocka_unit_test(other_names_are_not_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
