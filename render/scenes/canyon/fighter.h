// The fighter's pass: triangles at the frame's full size, hidden where the rock is nearer.
#pragma once

#include "scenes/canyon/passes.h"

typedef struct {
    GArray *vertices;
    Texture *depth; // of the fighter alone
    Program *program;
} Fighter;

// Destroying a zeroed or half-built fighter is fine. `mapped` says whether it stays over the height map.
bool fighter_create(Fighter *fighter, Device *device, const Controls *controls, Size size, bool mapped);
void fighter_destroy(Fighter *fighter);

// `rock_depth` may be of any size.
bool fighter_draw(const Fighter *fighter, const World *world, const Texture *rock_depth, Texture *target);
