#include "sink.h"

#include "output/video_file.h"

typedef struct {
    Sink sink;
    VideoFile *file;
} Video;

// The file was opened before any device, so its first stamp could not name the renderer.
static bool write_frame(Sink *sink, const RenderedFrame *rendered) {
    VideoFile *file = ((Video *)sink)->file;
    if (rendered->number == sink->plan->frames.first) {
        g_auto(Stamp) stamp = render_plan_stamp(sink->plan);
        if (!video_file_restamp(file, &stamp)) return false;
    }
    return video_file_write(file, rendered->frame);
}

static bool finish(Sink *sink) { return video_file_finish(((Video *)sink)->file); }
static void clear(Sink *sink) { video_file_free(((Video *)sink)->file); }

Sink *video_open(const RenderPlan *plan) {
    g_auto(Stamp) stamp = render_plan_stamp(plan);
    VideoFile *file = video_file_open(plan->options->output, &plan->encoding, &stamp);
    if (!file) return NULL;
    Video *video = sink_new(plan, sizeof *video);
    video->file = file;
    video->sink.pixels = video_file_pixels(file);
    video->sink.write = write_frame;
    video->sink.finish = finish;
    video->sink.clear = clear;
    return &video->sink;
}
