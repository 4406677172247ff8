#include "commands.h"
#include "device_choice.h"
#include "same_file.h"
#include "same_job.h"

#include "base/failure.h"
#include "output/video_part.h"

#include <inttypes.h>

static int by_first_frame(const void *a, const void *b) {
    int64_t first = (*(VideoPart *const *)a)->stamp.frames.first;
    int64_t second = (*(VideoPart *const *)b)->stamp.frames.first;
    return (first > second) - (first < second);
}

static bool read_parts(const GPtrArray *paths, const Format *format, GPtrArray *parts) {
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (format_of(path) != format)
            return fail(STATUS_BAD_INPUT, "%s: the parts of a %s file must be %s too", path,
                        format->extension, format->extension);
        VideoPart *part = video_part_read(path, format);
        if (!part) return false;
        g_ptr_array_add(parts, part);
        if (!video_part_check_intact(part)) return false;
        const VideoPart *first = parts->pdata[0];
        if (!check_same_job(&part->stamp.facts, &first->stamp.facts) ||
            !check_same_sound(&part->stamp.facts, &first->stamp.facts))
            return failure_prefix("%s is not of the same job as %s", path, first->path);
    }
    g_ptr_array_sort(parts, by_first_frame);
    return true;
}

// A shard knows its whole job's range, so a missing first or last one is noticed too.
static FrameRange whole_range(const GPtrArray *parts) {
    int64_t first = INT64_MAX, end = INT64_MIN;
    for (guint i = 0; i < parts->len; i++) {
        const Stamp *stamp = &((const VideoPart *)parts->pdata[i])->stamp;
        first = MIN(first, MIN(stamp->whole.first, stamp->frames.first));
        end = MAX(end, MAX(range_end(stamp->whole), range_end(stamp->frames)));
    }
    return (FrameRange){first, end - first};
}

static bool check_no_gap(int64_t reached, int64_t next, const char *side, const VideoPart *part) {
    return reached == next ||
           fail(STATUS_BAD_INPUT, "--join: a gap: frames %" PRId64 " to %" PRId64 " are missing %s %s",
                reached, next - 1, side, part->path);
}

static bool check_coverage(const GPtrArray *parts, FrameRange whole) {
    int64_t reached = whole.first;
    for (guint i = 0; i < parts->len; i++) {
        const VideoPart *part = parts->pdata[i];
        if (part->stamp.frames.first < reached)
            return fail(STATUS_BAD_INPUT, "--join: an overlap: frame %" PRId64 " is in both %s and %s",
                        part->stamp.frames.first, ((const VideoPart *)parts->pdata[i - 1])->path, part->path);
        if (!check_no_gap(reached, part->stamp.frames.first, "before", part)) return false;
        reached = range_end(part->stamp.frames);
    }
    return check_no_gap(reached, range_end(whole), "after", parts->pdata[parts->len - 1]);
}

static void remark_on_engines(const GPtrArray *parts) {
    const VideoPart *first = parts->pdata[0];
    bool is_native = facts_are_native(&first->stamp.facts);
    for (guint i = 1; i < parts->len; i++) {
        const VideoPart *part = parts->pdata[i];
        if (facts_are_native(&part->stamp.facts) == is_native) continue;
        notice("%s was drawn by %s and %s by %s, so a shader's noise may change between them", first->path,
               engine_name(is_native), part->path, engine_name(!is_native));
        return;
    }
}

bool command_join(const Options *options) {
    if (options->operands->len == 0 || !options->output)
        return fail(STATUS_BAD_INPUT, "--join: name the parts and the output: --join PART... -o FILE");
    const Format *format = format_of(options->output);
    if (!format || !check_not_an_input(options->output, options->operands)) return false;
    if (!format_can(format, FORMAT_JOINS))
        return fail(STATUS_BAD_INPUT, "--join: only .mp4, .mkv, .mov and .webm files can be joined");

    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)video_part_free);
    if (!read_parts(options->operands, format, parts)) return false;
    Stamp stamp = ((const VideoPart *)parts->pdata[0])->stamp; // borrows its facts
    stamp.frames = stamp.whole = whole_range(parts);
    if (!check_coverage(parts, stamp.whole) ||
        !video_parts_join(parts, options->output, format, NULL, &stamp))
        return false;
    remark_on_engines(parts);
    return true;
}
