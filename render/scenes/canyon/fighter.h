// The fighter's pass: triangles at the frame's full size, hidden where the rock is nearer.
#pragma once

#include "scenes/canyon/passes.h"

typedef struct {
    GArray *vertices;
    Texture *depth;   // of the fighter alone, as large as the last target
    Program *program; // compiled when first wanted
} Fighter;

void fighter_create(Fighter *fighter);
// Destroying a zeroed fighter is fine.
void fighter_destroy(Fighter *fighter);

// `rock_depth` may be of any size.
bool fighter_draw(Fighter *fighter, const World *world, const Texture *rock_depth, Texture *target);

// The part of a picture outside which no pixel is the fighter's, with edges that suit a Draw's bounds. It may be empty.
Rectangle fighter_bounds(const Fighter *fighter, const World *world, Size picture);

// Draws that part into `layer`, with no rock, and with depth in alpha. Of the land, it reads the noise's slices alone.
bool fighter_draw_apart(Fighter *fighter, const World *world, Size picture, Rectangle bounds, Texture *layer);
