// The views that every shader has: one of each buffer, and one that marks NaN and infinity.
#pragma once

#include "scenes/shader/runner.h"

// Adds them to the controls, but for any whose name the shader has given to a view of its own.
void views_declare(const PassGraph *graph, Controls *controls);

// Starts as zero.
typedef struct {
    Program *program;
    Texture *raw, *marks[2];
} Viewer;

// Draws the chosen view, which is one of these.
bool viewer_draw(Viewer *viewer, Runner *runner, const Shot *shot, Texture *target);
void viewer_clear(Viewer *viewer);
