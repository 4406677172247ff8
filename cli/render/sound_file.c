// The scene's sound alone, as a .wav file.
#include "sink.h"

#include "output/container.h"

typedef struct {
    Sink sink;
    Track *track;
    Container *container;
} SoundFile;

static bool finish(Sink *sink) { return container_finish(((SoundFile *)sink)->container, CONTAINER_NO_SYNC); }

static void clear(Sink *sink) {
    container_free(((SoundFile *)sink)->container);
    track_free(((SoundFile *)sink)->track);
}

Sink *sound_file_open(const RenderPlan *plan) {
    SoundFile *file = sink_new(plan, sizeof *file);
    g_autoptr(Sink) sink = &file->sink;
    sink->count = 0;
    sink->finish = finish;
    sink->clear = clear;
    const Encoding *encoding = &plan->encoding;
    if (!(file->track = track_open(encoding->sound, encoding->format, plan->frames, encoding->rate)))
        return NULL;
    g_auto(Stamp) stamp = render_plan_stamp(plan);
    file->container =
        container_open(plan->options->output, encoding->format, NULL, track_source(file->track), &stamp);
    return file->container ? g_steal_pointer(&sink) : NULL;
}
