// A video made as short parts in a folder beside it, which are joined and removed when the last is done.
#include "folder_lock.h"
#include "sink.h"
#include "video_shards.h"

#include "base/failure.h"
#include "cli/same_job.h"
#include "output/atomic_file.h"
#include "output/remnant.h"
#include "output/video_file.h"
#include "output/video_part.h"

#include <inttypes.h>
#include <unistd.h>

enum { PART_SECONDS = 2 };

typedef struct {
    Sink sink;
    Stamp stamp; // made before any device is open, so it names no renderer
    char *folder;
    FolderLock *lock;
    GHashTable *kept; // the first frame of each part that was there already
    bool done_before; // the finished video was there already
    VideoFile *part;  // the one being written
} Resumable;

static bool same_range(FrameRange a, FrameRange b) { return a.first == b.first && a.count == b.count; }

// Parts are cut at fixed frames, so the video is the same however often the job was stopped.
static FrameRange part_holding(const RenderPlan *plan, int64_t number) {
    int64_t length = MAX(1, frame_at(rational(PART_SECONDS, 1), plan->encoding.rate));
    int64_t first = number - (number - plan->frames.first) % length;
    return (FrameRange){first, MIN(length, range_end(plan->frames) - first)};
}

static char *part_path(const Resumable *video, FrameRange range) {
    return g_strdup_printf("%s/%06" PRId64 "%s", video->folder, range.first,
                           video->sink.plan->encoding.format->extension);
}

static int64_t next(const Sink *sink, int64_t number) {
    while (number < range_end(sink->plan->frames) &&
           g_hash_table_contains(((const Resumable *)sink)->kept, GINT_TO_POINTER(number)))
        number = range_end(part_holding(sink->plan, number));
    return number;
}

static bool write_frame(Sink *sink, const RenderedFrame *rendered) {
    Resumable *video = (Resumable *)sink;
    FrameRange range = part_holding(sink->plan, rendered->number);
    if (rendered->number == range.first) {
        g_autofree char *path = part_path(video, range);
        g_auto(Stamp) stamp = render_plan_stamp(sink->plan);
        stamp.frames = stamp.whole = range;
        Encoding silent = sink->plan->encoding; // the sound is added as they are joined
        silent.sound = NULL;
        g_clear_pointer(&stamp.facts.text[FACT_SOUND], g_free);
        if (!(video->part = video_file_open(path, &silent, &stamp))) return false;
    }
    if (!video_file_write(video->part, rendered->frame)) return false;
    if (rendered->number + 1 < range_end(range)) return true;
    g_autoptr(VideoFile) whole_part = g_steal_pointer(&video->part);
    return video_file_finish(whole_part);
}

// Whether there is a file with anything in it to keep or to protect.
static bool is_occupied(const Resumable *video, const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           remnant_of(path, video->sink.plan->encoding.format) != REMNANT_EMPTY;
}

// Fails unless the file is this job's. It may be damaged.
static VideoPart *read_own(const Resumable *video, const char *path) {
    g_autoptr(VideoPart) part = video_part_read(path, video->sink.plan->encoding.format);
    if (part && (check_same_job(&part->stamp.facts, &video->stamp.facts) || failure_prefix("%s", path)))
        return g_steal_pointer(&part);
    fail_to_resume();
    return NULL;
}

// The parts in the folder that need not be rendered again.
static GPtrArray *read_parts(const Resumable *video) {
    const RenderPlan *plan = video->sink.plan;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)video_part_free);
    for (int64_t number = plan->frames.first; number < range_end(plan->frames);) {
        FrameRange range = part_holding(plan, number);
        number = range_end(range);
        g_autofree char *path = part_path(video, range);
        if (!is_occupied(video, path)) continue;
        g_autoptr(VideoPart) part = read_own(video, path);
        if (!part) return NULL;
        // The last part of a run with another --to has another length.
        if (!part->damage && same_range(part->stamp.frames, range))
            g_ptr_array_add(parts, g_steal_pointer(&part));
    }
    return g_steal_pointer(&parts);
}

static bool join_parts(const Resumable *video, const GPtrArray *parts) {
    const RenderPlan *plan = video->sink.plan;
    int64_t frames = 0;
    for (guint i = 0; i < parts->len; i++) frames += ((const VideoPart *)parts->pdata[i])->stamp.frames.count;
    if (frames != plan->frames.count)
        return fail(STATUS_SYSTEM, "%s: a part was removed or damaged meanwhile; run the same command again",
                    video->folder);
    Stamp stamp = video->stamp; // borrows its facts
    const Facts *drawn = &((const VideoPart *)parts->pdata[0])->stamp.facts;
    stamp.facts.text[FACT_RENDERER] = drawn->text[FACT_RENDERER];
    stamp.facts.text[FACT_DRIVER] = drawn->text[FACT_DRIVER];
    return video_parts_join(parts, plan->options->output, plan->encoding.format, plan->encoding.sound,
                            &stamp);
}

static bool finish(Sink *sink) {
    const Resumable *video = (Resumable *)sink;
    g_autoptr(GPtrArray) parts = read_parts(video);
    if (!parts || !(video->done_before || join_parts(video, parts))) return false;
    for (guint i = 0; i < parts->len; i++) unlink(((const VideoPart *)parts->pdata[i])->path);
    return true;
}

static void clear(Sink *sink) {
    Resumable *video = (Resumable *)sink;
    video_file_free(video->part);
    folder_lock_release(video->lock);
    g_hash_table_unref(video->kept);
    g_free(video->folder);
    stamp_clear(&video->stamp);
}

// Opens the output as a plain run would and discards it, to find a bad encoder or path before rendering.
static bool try_output(Resumable *video) {
    const RenderPlan *plan = video->sink.plan;
    g_autoptr(VideoFile) file = video_file_open(plan->options->output, &plan->encoding, &video->stamp);
    if (file) video->sink.pixels = video_file_pixels(file);
    return file != NULL;
}

static bool survey_output(Resumable *video) {
    const char *path = video->sink.plan->options->output;
    if (!is_occupied(video, path)) return true;
    g_autoptr(VideoPart) whole = read_own(video, path);
    if (!whole) return false;
    // Not rendered again, as a part would be: its owner may have trimmed or tagged it.
    if (!video_part_check_intact(whole)) return fail_to_resume();
    if (!check_same_sound(&whole->stamp.facts, &video->stamp.facts)) {
        failure_prefix("%s", path);
        return fail_to_resume();
    }
    FrameRange held = whole->stamp.frames;
    video->done_before =
        same_range(held, video->stamp.frames) && same_range(whole->stamp.whole, video->stamp.whole);
    if (video->done_before) return true;
    fail(STATUS_BAD_INPUT, "%s: holds another range or shard, frames %" PRId64 " to %" PRId64, path,
         held.first, range_end(held) - 1);
    return fail_to_resume();
}

static bool claim_folder(Resumable *video) {
    video->lock =
        folder_lock_take(video->folder, "another run is making this video; wait for it, or stop it");
    if (video->lock) atomic_files_sweep(video->folder);
    return video->lock != NULL;
}

static bool survey_parts(Resumable *video) {
    g_autoptr(GPtrArray) parts = read_parts(video);
    for (guint i = 0; parts && i < parts->len; i++) {
        const Stamp *stamp = &((const VideoPart *)parts->pdata[i])->stamp;
        g_hash_table_add(video->kept, GINT_TO_POINTER(stamp->frames.first));
        video->sink.count -= stamp->frames.count;
        stored_work_note(&video->sink.stored, &stamp->facts);
    }
    if (video->done_before) video->sink.count = 0;
    return parts != NULL;
}

Sink *resumable_video_open(const RenderPlan *plan) {
    Resumable *video = sink_new(plan, sizeof *video);
    g_autoptr(Sink) sink = &video->sink;
    video->stamp = render_plan_stamp(plan);
    video->folder = g_strconcat(plan->options->output, PARTS_SUFFIX, NULL);
    video->kept = g_hash_table_new(NULL, NULL);
    sink->next = next;
    sink->write = write_frame;
    sink->finish = finish;
    sink->clear = clear;
    bool ok = try_output(video) && survey_output(video) && claim_folder(video) && survey_parts(video);
    if (ok && plan->options->shard && sink->count > 0)
        video_shards_note(plan, &video->stamp.facts, &sink->stored);
    return ok ? g_steal_pointer(&sink) : NULL;
}
