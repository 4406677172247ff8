// The fighter's pass: triangles at the frame's full size, hidden where the rock is nearer.
#pragma once

#include "scenes/canyon/passes.h"

typedef struct {
    GArray *vertices;
    Texture *depth;          // of the fighter alone
    Program *mapped, *exact; // with and without the height map; each is compiled when first wanted
} Fighter;

// Destroying a zeroed or half-built fighter is fine.
bool fighter_create(Fighter *fighter, Device *device, Size size);
void fighter_destroy(Fighter *fighter);

// `rock_depth` may be of any size.
bool fighter_draw(Fighter *fighter, const World *world, const Texture *rock_depth, Texture *target);
