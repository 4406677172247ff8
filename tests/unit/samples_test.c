#include "unit.h"

#include "film/samples.h"

static Shot shot_of(int sample, int count, double shutter) {
    return sample_shot(rational(1, 1), rational(25, 1), &(Quality){.samples = count, .shutter = shutter},
                       sample);
}

static void one_sample_is_the_centre_and_the_start(void **state G_GNUC_UNUSED) {
    Shot shot = shot_of(0, 1, 180);
    assert_true(shot.offset_x == 0 && shot.offset_y == 0 && shot.delay == 0);
}

static void each_axis_has_one_sample_in_each_slot(void **state G_GNUC_UNUSED) {
    for (int count = 2; count <= 1024; count += 1 + count / 4) {
        g_autofree int *columns = g_new0(int, count), *rows = g_new0(int, count);
        for (int sample = 0; sample < count; sample++) {
            Shot shot = shot_of(sample, count, 180);
            assert_int_equal(++columns[(int)((shot.offset_x + 0.5) * count)], 1);
            assert_int_equal(++rows[(int)((shot.offset_y + 0.5) * count)], 1);
            assert_near(shot.delay, 0.02 * (sample + 0.5) / count, 1e-8);
        }
    }
}

// Samples along one line would pass the test above, and leave slanted edges jagged. So might samples that
// cross the pixel in step with the shutter, for a moving edge.
static void every_quarter_gets_its_share(void **state G_GNUC_UNUSED) {
    static const int counts[] = {4, 6, 8, 12, 16, 24, 32, 64, 100, 256};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        double up_and_right = 0, right_and_late = 0, up_and_late = 0, quarter = counts[i] / 4.0;
        for (int sample = 0; sample < counts[i]; sample++) {
            Shot shot = shot_of(sample, counts[i], 360);
            up_and_right += shot.offset_y > 0 && shot.offset_x > 0;
            right_and_late += shot.offset_x > 0 && shot.delay > 0.02;
            up_and_late += shot.offset_y > 0 && shot.delay > 0.02;
        }
        assert_near(up_and_right, quarter, MAX(1, sqrt(quarter) / 2));
        assert_near(right_and_late, quarter, MAX(1, sqrt(quarter) / 2));
        assert_near(up_and_late, quarter, MAX(1, sqrt(quarter) / 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_sample_is_the_centre_and_the_start),
        cmocka_unit_test(each_axis_has_one_sample_in_each_slot),
        cmocka_unit_test(every_quarter_gets_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
