// A shader's passes as data: what each draws into and what it reads, whatever kind of file said so.
#pragma once

#include "base/source.h"
#include "glsl/translate.h"
#include "scenes/shader/channels/channel.h"

typedef struct {
    Target *target; // has the pass's name, kind, size rule and format
    Channel channels[MOST_CHANNELS];
    Source *source;
    const struct Dialect *dialect; // NULL until it is found from the source
    GString *prelude;              // GLSL for this pass alone, after its dialect's
    Translation *translation;      // of the source, once all passes are read
    bool has_feedback;             // it reads a frame before, or a later frame reads what it draws
} Pass;

typedef struct PassGraph {
    GPtrArray *passes;  // in drawing order
    GPtrArray *targets; // those that are drawn, and those that are only read
    Pass *image;        // the pass that draws the picture; NULL in a graph of sound
    Media media;
    const GPtrArray *include_folders; // borrowed; may be NULL
    bool shares_inputs;               // its passes are one file's, so what a channel is given goes to all
    struct PassGraph *sound; // a graph of the Sound pass alone, since no picture depends on it; may be NULL
} PassGraph;

// Free a started graph before its Device is closed.
PassGraph *graph_new(Media media, const GPtrArray *include_folders);
void graph_free(PassGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PassGraph, graph_free)

static inline const char *pass_name(const Pass *pass) { return pass->target->layout.name; }

// The number of the channel whose sampler has that name, or -1.
int pass_channel_named(const Pass *pass, const char *name);

// That channel, or else the first from `first` on that has no name, which gets this one. Fails if all have one.
Channel *pass_name_channel(Pass *pass, const char *name, int first);

// Gives it an empty source in the place of the one it had.
void pass_reset_source(Pass *pass, const PassGraph *graph);

// The target of that name, which is added if it is new.
Target *graph_target(PassGraph *graph, const TargetLayout *layout);

// Adds a pass with an empty source, after the others of its kind. Fails if a lettered target is drawn already.
Pass *graph_add_pass(PassGraph *graph, const TargetLayout *layout);

// Adds the Sound pass, in a graph of its own. Fails if there is one already.
Pass *graph_add_sound(PassGraph *graph);

// NULL if no pass draws it.
Pass *graph_pass_drawing(const PassGraph *graph, const Target *target);

// Moves a buffer's pass behind those of all other buffers.
void graph_draw_last(PassGraph *graph, Pass *pass);

// Removes the Cubemap pass if no other reads it, since it is six million pixels a frame.
void graph_drop_unread_cube(PassGraph *graph);

// Loads what the channels hold, and records it and the passes' sources in the media's hash and inputs.
bool graph_load(PassGraph *graph);

// Marks the passes that have feedback. They must have been translated.
void graph_find_feedback(const PassGraph *graph);

// Whether a frame depends on the frames before it.
bool graph_has_feedback(const PassGraph *graph);

// The memory that a loaded graph's buffers take for each pixel of a picture of `size`. Fails as target_size() does.
bool graph_bytes_per_pixel(const PassGraph *graph, Size size, Values values, double *bytes);

// Makes the textures of the buffers, for a picture of `size`.
bool graph_start(PassGraph *graph, Device *device, Size size, Values values);

// Sets every buffer to zero, as it is before frame 0.
void graph_reset(const PassGraph *graph);
