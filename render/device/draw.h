// Running programs. A draw may still be under way when its call returns, but draws take effect in order.
#pragma once

#include "device/program.h"

enum { MOST_ATTRIBUTES = 4 };

// Triangles, three vertices to each. A vertex is the floats of its attributes, in the order of their locations.
typedef struct {
    const float *vertices;
    int count;
    int attribute_floats[MOST_ATTRIBUTES]; // 0 after the last
} Mesh;

typedef struct {
    Program *program;
    Texture *target;   // 2D. The program may read it, but only at the pixel being drawn.
    Texture *depth;    // of the same size, or NULL. A mesh is tested against it; a fill just writes it.
    const Mesh *mesh;  // NULL fills the whole target
    bool adds;         // to what the target holds
    int64_t *discards; // if set, the call waits, and says how many pixels of a fill were discarded
} Draw;

// Fails if the device cannot draw into a target of that size.
bool draw_run(Draw draw);

// Runs a compute program for each x, y and z below those given, which are multiples of its local size.
void draw_compute(Program *program, int x, int y, int z);
