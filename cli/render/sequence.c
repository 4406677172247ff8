#include "sequence.h"

#include "base/failure.h"
#include "cli/same_job.h"
#include "output/picture_file.h"
#include "output/remnant.h"

enum { FEWEST_SAMPLES = 32 };

static int by_number(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

GArray *sequence_list(const RenderPlan *plan) {
    GArray *numbers = g_array_new(false, false, sizeof(int64_t));
    g_autofree char *folder = g_path_get_dirname(plan->options->output);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        int64_t number;
        // No frame has a number that an int cannot hold.
        if (numbering_match(&plan->numbering, name, &number) && number >= INT_MIN && number <= INT_MAX)
            g_array_append_val(numbers, number);
    }
    g_array_sort(numbers, by_number);
    return numbers;
}

bool sequence_check_frame(const RenderPlan *plan, int64_t number, bool *whole, StoredWork *stored) {
    *whole = false;
    g_autofree char *path = numbering_path(&plan->numbering, number);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) return true;
    Remnant remnant = remnant_of(path, plan->encoding.format);
    if (remnant == REMNANT_EMPTY) return true;

    g_auto(Facts) found = {0};
    if (!picture_file_inspect(path, plan->encoding.format, &found, whole)) return false;
    if (remnant == REMNANT_ZEROED) *whole = false;
    Rational time = render_plan_time(plan, number);
    g_auto(Facts) wanted = job_facts(plan->job, &time);
    if (!check_same_job(&found, &wanted)) return failure_prefix("%s", path);
    if (*whole) stored_work_note(stored, &found);
    return true;
}

// Checks the frames from `first` to before `end`. If every shard opened every frame, a job's cost would grow
// with their product, so a run opens about as many as it makes, evenly spread. The first and the last are
// always among them: of two neighbouring shards, the one that finishes later is sure to see the other.
static bool check_some(const RenderPlan *plan, const GArray *numbers, int64_t first, int64_t end,
                       StoredWork *stored) {
    const int64_t *sorted = (const int64_t *)numbers->data;
    int64_t low = 0, high = numbers->len;
    while (low < high && sorted[low] < first) low++;
    while (low < high && sorted[high - 1] >= end) high--;

    int64_t count = high - low, samples = MIN(count, MAX(FEWEST_SAMPLES, plan->frames.count / 2));
    for (int64_t i = 0; i < samples; i++) {
        bool whole;
        if (!sequence_check_frame(plan, sorted[low + i * (count - 1) / MAX(1, samples - 1)], &whole, stored))
            return false;
    }
    return true;
}

static bool check_both_sides(const RenderPlan *plan, const GArray *numbers, int64_t first, int64_t end,
                             StoredWork *stored) {
    return check_some(plan, numbers, first, plan->frames.first, stored) &&
           check_some(plan, numbers, range_end(plan->frames), end, stored);
}

bool sequence_check_other_shards(const RenderPlan *plan, const GArray *numbers, StoredWork *stored) {
    return check_both_sides(plan, numbers, plan->whole.first, range_end(plan->whole), stored);
}

bool sequence_check_other_frames(const RenderPlan *plan, const GArray *numbers) {
    return check_both_sides(plan, numbers, INT64_MIN, INT64_MAX, &(StoredWork){0});
}
