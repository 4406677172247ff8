#include "sink.h"

#include "base/failure.h"

void *sink_new(const RenderPlan *plan, size_t bytes) {
    Sink *sink = g_malloc0(bytes);
    *sink = (Sink){.plan = plan, .pixels = PIXELS_8, .count = plan->frames.count, .threads = 1};
    return sink;
}

void sink_free(Sink *sink) {
    if (sink) sink->clear(sink);
    g_free(sink);
}

bool fail_to_resume(void) {
    Failure cause = failure_take();
    fail(cause.status, "--resume: %s%s", cause.message,
         cause.status == STATUS_BAD_INPUT ? "; remove it, or write elsewhere" : "");
    g_free(cause.message);
    return false;
}
