#include "job.h"

#include "guard.h"
#include "progress.h"

Job *job_open(const Options *options) {
    Scene *scene = options_scene(options);
    if (!scene) return NULL;
    Job *job = g_new(Job, 1);
    *job = (Job){.scene = scene, .size = options->size, .rate = options->rate, .timeout = options->timeout};
    return job;
}

// Unless told, allow five minutes, or one for each million samples if that is more.
static void watch_one_frame(const Job *job) {
    double millions = (double)size_pixels(job->size) * job->scene->controls->quality.samples / 1e6;
    guard_watch(job->timeout > 0 ? job->timeout : 60 * MAX(5, (int)millions), job->scene->arguments->str);
}

bool job_start(Job *job, Device *device, PixelFormat format) {
    if (!film_check_fit(job->scene, job->size, format)) return false;
    job->device = device;
    watch_one_frame(job);
    job->film = film_new(device, job->scene, job->size, format);
    guard_release();
    return job->film != NULL;
}

void job_free(Job *job) {
    if (!job) return;
    film_free(job->film);
    scene_free(job->scene);
    g_free(job);
}

static bool catch_up(Job *job, Rational time) {
    const SceneKind *kind = job->scene->kind;
    Shot shot = {.time = time, .rate = job->rate};
    Progress progress = progress_start("replaying", kind->backlog ? kind->backlog(job->scene, &shot) : 0);
    bool ok = true;
    while (ok && progress.done < progress.total) {
        watch_one_frame(job);
        ok = kind->step(job->scene, &shot);
        if (progress.total == 1) break; // the next frame of a video, which has its own progress
        progress_advance(&progress);
    }
    if (progress.done > 0) progress_end();
    return ok;
}

Frame *job_render(Job *job, Rational time) {
    Frame *frame = NULL;
    if (catch_up(job, time)) {
        watch_one_frame(job);
        frame = film_expose(job->film, time, job->rate);
    }
    guard_release();
    return frame;
}

Facts job_facts(const Job *job, const Rational *time) {
    g_autoptr(GString) arguments = g_string_new(job->scene->arguments->str);
    if (time) {
        g_string_append(arguments, " --t ");
        append_rational(arguments, *time);
    }
    g_string_append(arguments, " --fps ");
    append_rational(arguments, job->rate);
    g_string_append_printf(arguments, " --size %dx%d", job->size.width, job->size.height);
    append_choices(arguments, job->scene->controls);

    return (Facts){{
        [FACT_SOFTWARE] = g_strdup("canyon-render " VERSION),
        [FACT_RENDERER] = g_strdup(job->device ? job->device->renderer : NULL),
        [FACT_DRIVER] = g_strdup(job->device ? job->device->version : NULL),
        [FACT_ARGUMENTS] = g_utf8_make_valid(arguments->str, -1),
        [FACT_SOURCES] = g_strdup(g_checksum_get_string(job->scene->sources)),
    }};
}
