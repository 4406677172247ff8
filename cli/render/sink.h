// Where rendered frames go. A sink checks its output when it is opened, so faults show before any rendering.
#pragma once

#include "plan.h"

// A rendered frame on its way to the disk.
typedef struct {
    int64_t number;
    Frame *frame;
    Facts facts;
} RenderedFrame;

typedef struct Sink Sink;

// The first member of each implementation's own struct.
struct Sink {
    const RenderPlan *plan;
    PixelFormat pixels;
    int64_t count;     // how many frames it wants
    int threads;       // how many may call `write` at once; with one, frames come in order
    StoredWork stored; // what --resume found, of this run and of other shards

    // The first frame that it wants, from `number` on. May be NULL if it wants all. It is called while other
    // threads are in `write`.
    int64_t (*next)(const Sink *sink, int64_t number);
    bool (*write)(Sink *sink, const RenderedFrame *rendered);
    bool (*finish)(Sink *sink); // may be NULL
    void (*clear)(Sink *sink);  // frees what the implementation added, finished or not
};

// For implementations: a zeroed struct of `bytes` that wants all the plan's frames, in order and in 8 bits.
void *sink_new(const RenderPlan *plan, size_t bytes);
void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

// Adds the remedy to a pending failure about an existing file that --resume cannot use. Returns false.
bool fail_to_resume(void);

Sink *pictures_open(const RenderPlan *plan); // a still or a sequence
Sink *sheet_open(const RenderPlan *plan);    // changes the job's size to that of a cell
Sink *video_open(const RenderPlan *plan);
Sink *resumable_video_open(const RenderPlan *plan);
Sink *stream_open(const RenderPlan *plan); // Y4M
Sink *sound_file_open(const RenderPlan *plan);
