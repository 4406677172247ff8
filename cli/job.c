#include "job.h"

#include "identity.h"
#include "progress.h"
#include "same_job.h"

#include "base/failure.h"

#include <math.h>

Job *job_open(const Options *options) {
    Scene *scene = options_scene(options);
    if (!scene) return NULL;
    if (scene->choices->quality.settle > 0 && !scene->has_feedback) {
        fail(STATUS_BAD_INPUT,
             "--settle: the scene has no buffer with feedback; --samples smooths its picture");
        scene_free(scene);
        return NULL;
    }
    Job *job = g_new(Job, 1);
    *job = (Job){.options = options, .scene = scene, .size = options->size};
    return job;
}

bool job_open_sound(Job *job) {
    Scene *scene = job->scene;
    const Options *options = job->options;
    bool is_drawn = !options->audio && scene->has_sound_pass;
    const char *file = options->audio ? options_audio_file(options) : scene->song;
    if (!is_drawn && !file) return true;

    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    if (is_drawn && !scene->kind->open_sound(scene, sum)) return false;
    if (!(job->sound = is_drawn ? sound_new() : sound_open(file, sum))) return failure_prefix("--audio");
    job->sound_is_drawn = is_drawn;
    job->sound_hash = g_strdup(g_checksum_get_string(sum));
    if (is_drawn) return true;
    g_ptr_array_add(scene->inputs, g_strdup(file));
    scene_note_length(scene, sound_duration(job->sound));
    return true;
}

// Unless told, allow a frame five minutes, or one for each million samples if that is more.
static bool run_on_device(Job *job, bool (*run)(Device *device, void *job)) {
    double millions = (double)size_pixels(job->size) * job->scene->choices->quality.samples / 1e6;
    double seconds = job->options->timeout > 0 ? job->options->timeout : 60 * MAX(5, (int)millions);
    return device_thread_run(
        job->device,
        (DeviceTask){.run = run, .data = job, .seconds = seconds, .name = job->scene->arguments->str});
}

static bool start_film(Device *device, void *data) {
    Job *job = data;
    job->film = film_new(device, job->scene, job->size, job->format);
    job->was_refused = !job->film && device->has_refused;
    device->has_refused = false;
    return job->film != NULL;
}

static bool start_on(Job *job, DeviceThread *device) {
    if (!device) return false;
    job->device = device;
    return run_on_device(job, start_film);
}

bool job_start(Job *job, OpenDevices *devices, DeviceChoice choice, PixelFormat format) {
    if (!film_check_fit(job->scene, job->size, format)) return false;
    job->format = format;
    if (start_on(job, open_devices_get(devices, choice.device))) return true;
    if (!job->device || device_thread_is_stuck(job->device) || !job->was_refused) return false;

    // If the shader is simply wrong, OpenGL refuses it too, and its message is the one to show.
    g_autofree char *refusal = failure_take().message;
    DeviceThread *fallback = open_devices_get(devices, choice.fallback);
    if (!fallback) return failure_prefix("%s", refusal);
    if (!start_on(job, fallback)) return false;
    if (choice.is_named) notice("%s; using the software device", refusal);
    return true;
}

// Also takes any error that the device still holds, so that the next job is not blamed for it.
static bool release(Device *device, void *data) {
    Job *job = data;
    film_free(job->film);
    scene_free(job->scene);
    device_check(device);
    g_free(failure_take().message);
    return true;
}

void job_free(Job *job) {
    if (!job || (job->device && device_thread_is_stuck(job->device))) return;
    if (job->device)
        device_thread_run(job->device, (DeviceTask){.run = release, .data = job, .seconds = INFINITY});
    else
        scene_free(job->scene);
    sound_free(job->sound);
    g_free(job->sound_hash);
    g_clear_pointer(&job->readings, g_array_unref);
    g_free(job);
}

static bool draw_sound(Device *device G_GNUC_UNUSED, void *data) {
    Job *job = data;
    return job->scene->kind->draw_sound(job->scene, job->sound_seconds, job->sound);
}

bool job_prepare_sound(Job *job, double seconds) {
    job->sound_seconds = seconds;
    if (job->sound_is_drawn) return run_on_device(job, draw_sound);
    return !job->sound || sound_check(job->sound, seconds);
}

static bool catch_up(Job *job) {
    const SceneKind *kind = job->scene->kind;
    Progress progress =
        progress_start("replaying", kind->backlog ? kind->backlog(job->scene, &job->shot) : 0);
    bool ok = true;
    while (ok && progress.done < progress.total) {
        ok = kind->step(job->scene, &job->shot);
        device_thread_next_frame(job->device);
        if (progress.total == 1) break; // the next frame of a video, which has its own progress
        progress_advance(&progress);
    }
    if (progress.done > 0) progress_end();
    return ok;
}

static bool expose(Device *device G_GNUC_UNUSED, void *data) {
    Job *job = data;
    job->frame = catch_up(job) ? film_expose(job->film, job->shot.time, job->shot.rate) : NULL;
    return job->frame != NULL;
}

Frame *job_render(Job *job, Rational time) {
    job->shot = (Shot){.time = time, .rate = job->options->rate};
    if (run_on_device(job, expose)) return g_steal_pointer(&job->frame);
    progress_end();
    return NULL;
}

static bool probe(Device *device, void *data) {
    Job *job = data;
    return catch_up(job) && probe_read(job->scene, device, film_drawn_size(job->scene, job->size), job->shot,
                                       job->probed[0], job->probed[1], job->readings);
}

const GArray *job_probe(Job *job, Rational time, double across, double up) {
    job->shot = (Shot){.time = time, .rate = job->options->rate};
    job->probed[0] = across;
    job->probed[1] = up;
    job->readings = g_array_new(false, false, sizeof(Reading));
    return run_on_device(job, probe) ? job->readings : NULL;
}

Facts job_facts(const Job *job, const Rational *time) {
    const Device *device = job->device ? device_thread_device(job->device) : &(Device){0};
    const Device *second = job->scene->second_device ? job->scene->second_device : &(Device){0};
    Facts facts = {{
        [FACT_SOFTWARE] = g_strdup("canyon-render " VERSION),
        [FACT_RENDERER] = !job->device ? NULL : g_strjoin(" with ", device->renderer, second->renderer, NULL),
        [FACT_DRIVER] = !job->device ? NULL : g_strjoin(" with ", device->version, second->version, NULL),
        [FACT_ARGUMENTS] = identity_text(job, time),
        [FACT_SOURCES] = g_strdup(g_checksum_get_string(job->scene->sources)),
        [FACT_SOUND] = g_strdup(job->sound_hash),
    }};
    same_job_mark_file(&facts, job->options);
    return facts;
}
