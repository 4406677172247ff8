// The fighter's pass: triangles at the frame's full size, hidden where the rock is nearer.
#pragma once

#include "device/target.h"

typedef struct {
    GLuint vertices, vertex_array;
    int vertex_count;
    Target canvas; // a depth buffer of its own, around the colour of whichever target it is drawn into
} Fighter;

// Destroying a zeroed or half-built fighter is fine.
bool fighter_create(Fighter *fighter, Size size);
void fighter_destroy(Fighter *fighter);

// `program` is canyon/fighter.frag with its uniforms set. `rock_depth` may be of any size.
void fighter_draw(const Fighter *fighter, GLuint program, GLuint rock_depth, const Target *target);
