#include "drawing.h"

#include "base/failure.h"
#include "cli/job.h"
#include "cli/same_file.h"
#include "cli/worker.h"

#include <string.h>

// The words, the golden's path and a DeviceChoice.
#define REQUEST_FORMAT "(^aay^&ay(iib))"
// Width, height, pixels, facts, whether it has alpha, and whether an assertion failed.
#define PICTURE_FORMAT "(ii@ay@amsbb)"

struct CaseDrawer {
    const Options *options;
    Worker worker;
    OpenDevices devices; // only in the worker's process
    bool lacks_device;
};

static GVariant *facts_pack(const Facts *facts) {
    GVariant *texts[FACT_COUNT];
    for (Fact fact = 0; fact < FACT_COUNT; fact++) texts[fact] = g_variant_new("ms", facts->text[fact]);
    return g_variant_new_array(NULL, texts, FACT_COUNT);
}

static Facts facts_unpack(GVariant *packed) {
    Facts facts;
    for (Fact fact = 0; fact < FACT_COUNT; fact++) g_variant_get_child(packed, fact, "ms", &facts.text[fact]);
    return facts;
}

static size_t frame_bytes(const Frame *frame) {
    return pixel_bytes(frame->format) * size_pixels(frame->size);
}

// Replies with a picture or, beside its failure, with an empty tuple if the device cannot be opened.
static GVariant *draw_in_worker(void *context, GVariant *request) {
    CaseDrawer *drawer = context;
    g_auto(GStrv) words = NULL;
    const char *golden_path;
    DeviceChoice choice;
    gboolean is_named;
    g_variant_get(request, REQUEST_FORMAT, &words, &golden_path, &choice.device, &choice.fallback, &is_named);
    choice.is_named = is_named;

    g_auto(Options) options = {0};
    Rational time = rational(0, 1);
    if (!options_parse(&options, COMMAND_CASE, words) || !options_time(&options, "--t", options.time, &time))
        return NULL;
    options.timeout = drawer->options->timeout;
    g_autoptr(Job) job = job_open(&options);
    if (!job || !check_not_an_input(golden_path, job->scene->inputs)) return NULL;
    if (!job_start(job, &drawer->devices, choice, PIXELS_8))
        return drawer->devices.failed_to_open ? g_variant_new("()") : NULL;
    Frame *frame = job_render(job, time);
    if (!frame) return NULL;

    g_auto(Facts) facts = job_facts(job, &time);
    GVariant *pixels = g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, frame->memory, frame_bytes(frame),
                                               true, (GDestroyNotify)frame_free, frame);
    return g_variant_new(PICTURE_FORMAT, frame->size.width, frame->size.height, pixels, facts_pack(&facts),
                         job->scene->keeps_alpha, job->scene->assertion_failed);
}

CaseDrawer *case_drawer_new(const Options *options) {
    CaseDrawer *drawer = g_new(CaseDrawer, 1);
    *drawer = (CaseDrawer){.options = options, .worker = {.context = drawer}};
    return drawer;
}

void case_drawer_free(CaseDrawer *drawer) {
    case_drawer_finish(drawer);
    g_free(drawer);
}

bool case_draw(CaseDrawer *drawer, char **words, const char *golden_path, const Facts *golden,
               Picture *picture) {
    DeviceChoice choice = device_choice_for_golden(drawer->options, golden);
    g_autoptr(GVariant) reply = worker_run(
        &drawer->worker, draw_in_worker,
        g_variant_new(REQUEST_FORMAT, words, golden_path, choice.device, choice.fallback, choice.is_named));
    drawer->lacks_device = reply && g_variant_is_of_type(reply, G_VARIANT_TYPE_UNIT);
    if (!reply || drawer->lacks_device) return false;
    Size size;
    g_autoptr(GVariant) pixels = NULL, facts = NULL;
    gboolean has_alpha, assertion_failed;
    g_variant_get(reply, PICTURE_FORMAT, &size.width, &size.height, &pixels, &facts, &has_alpha,
                  &assertion_failed);
    *picture = (Picture){.frame = frame_new(size, PIXELS_8), .facts = facts_unpack(facts)};
    if (!picture->frame) return false;
    picture->frame->has_alpha = has_alpha;
    memcpy(picture->frame->memory, g_variant_get_data(pixels), frame_bytes(picture->frame));
    return !assertion_failed ||
           fail(STATUS_BAD_INPUT, "an st_assert() failed, so this picture cannot be a golden");
}

bool case_drawer_lacks_device(const CaseDrawer *drawer) { return drawer->lacks_device; }

bool case_drawer_finish(CaseDrawer *drawer) { return worker_stop(&drawer->worker); }
