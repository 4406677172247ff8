#include "sequence.h"
#include "sink.h"

#include "base/failure.h"
#include "base/processors.h"
#include "cli/progress.h"
#include "cli/same_file.h"
#include "output/atomic_file.h"
#include "output/picture_file.h"

// The memory of all the compressing threads together. Each needs about three times a frame's bytes.
enum { POOL_BYTES = 160 << 20 };

typedef struct {
    Sink sink;
    GHashTable *kept; // the numbers of the frames that --resume found
} Pictures;

static int64_t next(const Sink *sink, int64_t number) {
    while (g_hash_table_contains(((const Pictures *)sink)->kept, GINT_TO_POINTER(number))) number++;
    return number;
}

static bool write_picture(Sink *sink, const RenderedFrame *rendered) {
    g_autofree char *path = numbering_path(&sink->plan->numbering, rendered->number);
    return picture_file_write(path, &sink->plan->encoding, rendered->frame, &rendered->facts);
}

static void clear(Sink *sink) { g_hash_table_unref(((Pictures *)sink)->kept); }

// Keeps the frame's existing file if --resume can use it, and otherwise checks that it may be replaced.
static bool survey_frame(Pictures *pictures, int64_t number) {
    const RenderPlan *plan = pictures->sink.plan;
    g_autofree char *path = numbering_path(&plan->numbering, number);
    if (!check_not_an_input(path, plan->job->scene->inputs)) return false;
    bool whole = false;
    if (plan->options->resume && !sequence_check_frame(plan, number, &whole, &pictures->sink.stored))
        return fail_to_resume();
    if (!whole) return atomic_file_check(path);
    g_hash_table_add(pictures->kept, GINT_TO_POINTER(number));
    pictures->sink.count--;
    return true;
}

static bool check_other_shards(Sink *sink, const GArray *numbers) {
    const RenderPlan *plan = sink->plan;
    return !plan->options->resume || sequence_check_other_shards(plan, numbers, &sink->stored) ||
           fail_to_resume();
}

static bool survey_sequence(Pictures *pictures) {
    const RenderPlan *plan = pictures->sink.plan;
    g_autoptr(GArray) numbers = sequence_list(plan);
    for (guint i = 0; i < numbers->len; i++) {
        int64_t number = g_array_index(numbers, int64_t, i);
        if (number >= plan->frames.first && number < range_end(plan->frames) &&
            !survey_frame(pictures, number))
            return false;
    }
    if (!check_other_shards(&pictures->sink, numbers)) return false;
    g_autofree char *first = numbering_path(&plan->numbering, next(&pictures->sink, plan->frames.first));
    return pictures->sink.count == 0 || atomic_file_check(first);
}

// Lists the folder again, since shards that run at the same time had written nothing when this one began.
static bool finish_sequence(Sink *sink) {
    const RenderPlan *plan = sink->plan;
    g_autoptr(GArray) numbers = sequence_list(plan);
    if (!check_other_shards(sink, numbers)) return false;
    if (sequence_check_other_frames(plan, numbers)) return true;
    Failure stranger = failure_take();
    progress_end();
    notice("%s also matches files that are not of this job, such as %s", plan->options->output,
           stranger.message);
    g_free(stranger.message);
    return true;
}

Sink *pictures_open(const RenderPlan *plan) {
    if (!picture_file_prepare(plan->encoding.format)) return NULL;
    Pictures *pictures = sink_new(plan, sizeof *pictures);
    g_autoptr(Sink) sink = &pictures->sink;
    pictures->kept = g_hash_table_new(NULL, NULL);
    sink->next = next;
    sink->write = write_picture;
    sink->clear = clear;
    sink->pixels = plan->options->depth == 16 ? PIXELS_16 : plan->encoding.format->pixels;
    int64_t affordable =
        POOL_BYTES / (3 * (int64_t)pixel_bytes(sink->pixels) * size_pixels(plan->encoding.size));
    int processors = processor_count();
    sink->threads = (int)CLAMP(affordable, 1, processors);

    bool sequence = plan->numbering.digits > 0;
    if (sequence) sink->finish = finish_sequence;
    bool ok = sequence ? survey_sequence(pictures) : survey_frame(pictures, plan->frames.first);
    return ok ? g_steal_pointer(&sink) : NULL;
}
