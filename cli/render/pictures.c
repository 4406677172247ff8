#include "sink.h"

#include "base/failure.h"
#include "base/processors.h"
#include "cli/same_file.h"
#include "output/atomic_file.h"
#include "output/picture_file.h"

// What all the compressing threads may hold together. Each has a frame, and about twice that to work in.
enum { POOL_BYTES = 160 << 20 };

typedef struct {
    Sink sink;
    GHashTable *kept; // the numbers of the frames that --resume found
} Pictures;

static int64_t next(const Sink *sink, int64_t number) {
    while (g_hash_table_contains(((const Pictures *)sink)->kept, GINT_TO_POINTER(number))) number++;
    return number;
}

static bool write_picture(Sink *sink, const Print *print) {
    g_autofree char *path = numbering_path(&sink->plan->numbering, print->number);
    return picture_file_write(path, &sink->plan->encoding, print->frame, &print->facts);
}

static void clear(Sink *sink) { g_hash_table_unref(((Pictures *)sink)->kept); }

// Decides about a frame whose name is taken.
static bool meet_existing(Pictures *pictures, int64_t number) {
    const Plan *plan = pictures->sink.plan;
    g_autofree char *path = numbering_path(&plan->numbering, number);
    if (!check_not_an_input(path, plan->job->scene->inputs)) return false;
    if (!plan->options->resume || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return atomic_file_check(path);

    Rational time = plan_time(plan, number);
    g_auto(Facts) wanted = plan_facts(plan, &time);
    g_auto(Facts) found = {0};
    bool whole;
    if (!picture_file_inspect(path, plan->encoding.format, &found, &whole) ||
        !(check_same_job(&found, &wanted) || failure_prefix("%s", path)))
        return fail_to_resume();
    if (!whole) return atomic_file_check(path); // ours, but cut short by a crash or a broken copy
    g_hash_table_add(pictures->kept, GINT_TO_POINTER(number));
    pictures->sink.count--;
    return true;
}

// Listing the folder takes no longer for a range of a billion frames than for one of ten.
static bool survey_sequence(Pictures *pictures) {
    const Plan *plan = pictures->sink.plan;
    g_autofree char *folder = g_path_get_dirname(plan->options->output);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        int64_t number;
        if (numbering_match(&plan->numbering, name, &number) && number >= plan->frames.first &&
            number < range_end(plan->frames) && !meet_existing(pictures, number))
            return false;
    }
    g_autofree char *first = numbering_path(&plan->numbering, next(&pictures->sink, plan->frames.first));
    return pictures->sink.count == 0 || atomic_file_check(first);
}

Sink *pictures_open(const Plan *plan) {
    Pictures *pictures = sink_new(plan, sizeof *pictures);
    g_autoptr(Sink) sink = &pictures->sink;
    pictures->kept = g_hash_table_new(NULL, NULL);
    sink->next = next;
    sink->write = write_picture;
    sink->clear = clear;
    if (plan->options->depth == 16) sink->pixels = PIXELS_16;
    if (plan->encoding.format->kind == FORMAT_EXR) sink->pixels = PIXELS_LINEAR;
    int64_t affordable =
        POOL_BYTES / (3 * (int64_t)pixel_bytes(sink->pixels) * size_pixels(plan->encoding.size));
    int processors = processor_count();
    sink->threads = (int)CLAMP(affordable, 1, processors);

    bool ok =
        plan->numbering.digits > 0 ? survey_sequence(pictures) : meet_existing(pictures, plan->frames.first);
    return ok ? g_steal_pointer(&sink) : NULL;
}
