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
    Texture *target;  // The program may read it, but only at the pixel being drawn.
    int layer;        // of the target, or its face
    Texture *depth;   // of the same size, or NULL. A mesh is tested against it; a fill just writes it.
    const Mesh *mesh; // NULL fills the whole target
    bool adds;        // to what the target holds
    // For a mesh: the picture that it is projected into, of which the target is a part. Zero if that is the target.
    Rectangle viewport;
    // For a fill: the part of the target to draw, with its edges at multiples of 8 or at the target's own. Zero for all of it.
    Rectangle bounds;
} Draw;

// Fails if the device cannot draw into a target of that size.
bool draw_run(Draw draw);
