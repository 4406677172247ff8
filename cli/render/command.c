#include "probe.h"
#include "write_queue.h"

#include "base/failure.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/same_file.h"
#include "output/track.h"

#include <inttypes.h>

static Sink *open_sink(const RenderPlan *plan) {
    const Options *options = plan->options;
    const Format *format = plan->encoding.format;
    if (!check_not_an_input(options->output, plan->job->scene->inputs)) return NULL;
    if (options->sheet) return sheet_open(plan);
    if (format_is_picture(format)) return pictures_open(plan);
    if (format_can(format, FORMAT_STREAMS)) return stream_open(plan);
    if (!format->encoder) return sound_file_open(plan);
    return options->resume ? resumable_video_open(plan) : video_open(plan);
}

static void remark_on(const Sink *sink) {
    const RenderPlan *plan = sink->plan;
    if (plan->options->time && !format_is_picture(plan->encoding.format))
        notice("--t makes a video of one frame; --from and --to choose a range");
    if (plan->options->resume && sink->count < plan->frames.count)
        notice("resuming: %" PRId64 " of %" PRId64 " frames are already there",
               plan->frames.count - sink->count, plan->frames.count);
}

// Returns whether there was anything to say.
static bool remark_on_engines(const Sink *sink) {
    const DeviceThread *device = sink->plan->job->device;
    if (!device) return false;
    bool is_native = device_thread_device(device)->kind == DEVICE_NATIVE;
    if (!(is_native ? sink->stored.has_opengl : sink->stored.has_native)) return false;
    notice(
        "other frames of this job were drawn by %s and these by %s, so a shader's noise may change between them",
        engine_name(!is_native), engine_name(is_native));
    return true;
}

static bool render_frames(Sink *sink) {
    const RenderPlan *plan = sink->plan;
    WriteQueue *queue = write_queue_start(sink);
    Progress progress = progress_start("rendering", sink->count);
    bool ok = true;
    for (int64_t number = plan->frames.first; ok && progress.done < progress.total; number++) {
        if (sink->next) number = sink->next(sink, number);
        Rational time = render_plan_time(plan, number);
        Frame *frame = job_render(plan->job, time);
        ok = frame && write_queue_put(queue, (RenderedFrame){.number = number,
                                                             .frame = frame,
                                                             .facts = job_facts(plan->job, &time)});
        progress_advance(&progress);
    }
    return write_queue_stop(queue) && ok;
}

static bool probe(const Options *options) {
    g_auto(OpenDevices) devices = {0};
    g_autoptr(Job) job = job_open(options);
    return job && job_start(job, &devices, device_choice_for_render(options, (StoredWork){0}), PIXELS_8) &&
           probe_print(job);
}

static bool render(const Options *options) {
    g_auto(OpenDevices) devices = {0}; // first, so that they outlast the job
    g_autoptr(Job) job = job_open(options);
    RenderPlan plan;
    if (!job || !render_plan_make(&plan, options, job)) return false;
    g_autoptr(Sink) sink = open_sink(&plan);
    if (!sink || !film_check_fit(job->scene, job->size, sink->pixels)) return false;

    DeviceChoice choice = device_choice_for_render(options, sink->stored);
    if ((sink->count > 0 || job->sound_is_drawn) && !job_start(job, &devices, choice, sink->pixels))
        return false;
    double end = rational_value(frame_time(range_end(plan.frames), options->rate));
    if (!job_prepare_sound(job, end + TRACK_MARGIN_SECONDS)) return false;
    remark_on(sink);
    bool remarked = remark_on_engines(sink);
    bool ok = (sink->count == 0 || render_frames(sink)) && (!sink->finish || sink->finish(sink));
    progress_end();
    if (ok && !remarked) remark_on_engines(sink); // other shards may have written meanwhile
    if (ok && job->scene->assertion_failed)
        notice("%s: an st_assert() failed; its pixels are painted red", job->scene->arguments->str);
    return ok;
}

bool command_render(const Options *options) {
    if (!options->probe) return render(options);
    return probe_check(options) && (!options->output || render(options)) && probe(options);
}
