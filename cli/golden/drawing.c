#include "drawing.h"

#include "base/failure.h"
#include "cli/job.h"
#include "cli/same_file.h"
#include "cli/worker.h"

#include <string.h>

// Width, height, pixels, facts, and whether an assertion failed.
#define PICTURE_FORMAT "(ii@ay@amsb)"

struct CaseDrawer {
    const Options *options;
    Worker worker;
    DeviceThread *device; // only in the worker's process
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

static DeviceThread *device_of(CaseDrawer *drawer) {
    if (!drawer->device) drawer->device = device_thread_open(drawer->options->device);
    return drawer->device;
}

static GVariant *open_in_worker(void *drawer, GVariant *request G_GNUC_UNUSED) {
    if (!device_of(drawer)) return NULL;
    g_auto(Facts) facts = job_device_facts(device_of(drawer));
    return facts_pack(&facts);
}

static GVariant *draw_in_worker(void *context, GVariant *request) {
    CaseDrawer *drawer = context;
    g_auto(GStrv) words = NULL;
    const char *golden_path;
    g_variant_get(request, "(^aay^&ay)", &words, &golden_path);

    g_auto(Options) options = {0};
    Rational time = rational(0, 1);
    if (!options_parse(&options, COMMAND_CASE, words) || !options_time(&options, "--t", options.time, &time))
        return NULL;
    options.timeout = drawer->options->timeout;
    g_autoptr(Job) job = job_open(&options);
    if (!job || !check_not_an_input(golden_path, job->scene->inputs)) return NULL;
    if (!device_of(drawer) || !job_start(job, drawer->device, PIXELS_8)) return NULL;
    Frame *frame = job_render(job, time);
    if (!frame) return NULL;

    g_auto(Facts) facts = job_facts(job, &time);
    GVariant *pixels = g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, frame->memory, frame_bytes(frame),
                                               true, (GDestroyNotify)frame_free, frame);
    return g_variant_new(PICTURE_FORMAT, frame->size.width, frame->size.height, pixels, facts_pack(&facts),
                         job->scene->assertion_failed);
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

bool case_drawer_open(CaseDrawer *drawer, Facts *device) {
    g_autoptr(GVariant) reply = worker_run(&drawer->worker, open_in_worker, g_variant_new("()"));
    if (reply) *device = facts_unpack(reply);
    return reply != NULL;
}

bool case_draw(CaseDrawer *drawer, char **words, const char *golden_path, Picture *picture) {
    g_autoptr(GVariant) reply =
        worker_run(&drawer->worker, draw_in_worker, g_variant_new("(^aay^ay)", words, golden_path));
    if (!reply) return false;
    Size size;
    g_autoptr(GVariant) pixels = NULL, facts = NULL;
    gboolean assertion_failed;
    g_variant_get(reply, PICTURE_FORMAT, &size.width, &size.height, &pixels, &facts, &assertion_failed);
    *picture = (Picture){.frame = frame_new(size, PIXELS_8), .facts = facts_unpack(facts)};
    if (!picture->frame) return false;
    memcpy(picture->frame->memory, g_variant_get_data(pixels), frame_bytes(picture->frame));
    return !assertion_failed ||
           fail(STATUS_BAD_INPUT, "an st_assert() failed, so this picture cannot be a golden");
}

bool case_drawer_finish(CaseDrawer *drawer) { return worker_stop(&drawer->worker); }
