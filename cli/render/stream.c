#include "sink.h"

#include "output/y4m_file.h"

typedef struct {
    Sink sink;
    Y4mFile *file;
} Stream;

static bool write_frame(Sink *sink, const RenderedFrame *rendered) {
    return y4m_file_write(((Stream *)sink)->file, rendered->frame);
}
static bool finish(Sink *sink) { return y4m_file_finish(((Stream *)sink)->file); }
static void clear(Sink *sink) { y4m_file_free(((Stream *)sink)->file); }

Sink *stream_open(const RenderPlan *plan) {
    Y4mFile *file = y4m_file_open(plan->options->output, &plan->encoding);
    if (!file) return NULL;
    Stream *stream = sink_new(plan, sizeof *stream);
    stream->file = file;
    stream->sink.write = write_frame;
    stream->sink.finish = finish;
    stream->sink.clear = clear;
    return &stream->sink;
}
