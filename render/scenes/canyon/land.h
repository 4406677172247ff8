// The textures that the terrain is made of: the noise, baked once, and a map of the land around the
// flight's origin, baked again whenever that moves. Each is a function of the origin alone.
#pragma once

#include "device/program.h"

typedef struct {
    Texture *noise_cells, *noise_slices;
    Texture *landforms, *height_map; // the first is what the second is made from
    Program *survey, *pack;          // which draw those two
    bool is_mapped;
    double origin; // of the map
} Land;

// Bakes the noise. Destroying a zeroed or half-built land is fine.
bool land_create(Land *land, Device *device);
void land_destroy(Land *land);

// Bakes the map, unless it is the one for `origin`.
bool land_move(Land *land, double origin);

// Gives a program the textures, and says where the origin is.
void land_bind(const Land *land, double origin, Program *program);
