// Where rendered frames go. Opening a sink finds whatever would stop it, so that happens before any rendering.
#pragma once

#include "plan.h"

// A rendered frame on its way to the disk.
typedef struct {
    int64_t number;
    Frame *frame;
    Facts facts;
} Print;

typedef struct Sink Sink;

// The first member of each implementation's own struct.
struct Sink {
    const Plan *plan;
    PixelFormat pixels;
    int64_t count; // of the frames that it wants
    int threads;   // how many may write at once; with one, frames come in order

    // The first frame from `number` on that it wants; NULL if it wants all. Called while others write.
    int64_t (*next)(const Sink *sink, int64_t number);
    bool (*write)(Sink *sink, const Print *print);
    bool (*finish)(Sink *sink); // may be NULL
    void (*clear)(Sink *sink);  // frees what the implementation added, finished or not
};

// For implementations: a zeroed struct of `bytes` that wants all the plan's frames, in order and in 8 bits.
void *sink_new(const Plan *plan, size_t bytes);
void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

// Turns a pending failure about a file in --resume's way into one with the remedy. Returns false.
bool fail_to_resume(void);

Sink *pictures_open(const Plan *plan); // a still or a sequence
Sink *sheet_open(const Plan *plan);    // changes the job's size to that of a cell
Sink *video_open(const Plan *plan);
Sink *resumable_video_open(const Plan *plan);
Sink *stream_open(const Plan *plan); // Y4M
