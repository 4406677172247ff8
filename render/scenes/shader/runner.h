// Runs a graph's passes on a device: the buffers frame by frame, and the Image once they hold the frame it needs.
#pragma once

#include "scenes/shader/pass_program.h"

typedef struct {
    Scene *scene; // these three are borrowed
    PassGraph *graph;
    Device *device;
    double pointer_scale; // see PassDraw
    GPtrArray *programs;  // in drawing order, so the Image's is last

    // The buffers hold this frame at this rate, and under --settle, for this time. Before frame 0 they are zero.
    int64_t frame;
    Rational rate, held_time;
} Runner;

// Fill in the first four. Holds nothing of the device's if it fails to compile.
bool runner_start(Runner *runner, Size size);
void runner_clear(Runner *runner);

static inline PassProgram *runner_program(const Runner *runner, guint index) {
    return runner->programs->pdata[index];
}
static inline guint runner_buffer_count(const Runner *runner) { return runner->programs->len - 1; }

// As in SceneKind.
int64_t runner_backlog(const Runner *runner, const Shot *shot);
bool runner_step(Runner *runner, const Shot *shot);
bool runner_draw(Runner *runner, const Shot *shot, Texture *target);

// Empties the buffers.
void runner_rewind(Runner *runner);

// Draws one buffer's pass again, for this shot, and makes the result its latest.
bool runner_redraw(Runner *runner, PassProgram *program, const Shot *shot);
