// The fighter as triangles: 5.2 wide and 4.3 long, with +x to port, +y up and the nose along +z.
#pragma once

#include <cglm/struct.h>
#include <glib.h>

typedef struct {
    vec3s position;
    float material; // see course.h
    float heat;     // 1 at an engine's core
} FighterVertex;

// Three vertices to a triangle, wound either way. The caller unrefs the array.
GArray *fighter_mesh(void);
