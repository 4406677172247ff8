// The textures that the terrain is made of: the noise, baked once, and a map of the land around the
// flight's origin, baked again whenever that moves. Each is a function of the origin alone.
#pragma once

#include "device/device.h"

typedef struct {
    GLuint noise_cells, noise_slices, height_map;
    bool baked;
    double origin; // of the map
} Land;

// Destroying a zeroed or half-built land is fine.
bool land_create(Land *land);
void land_destroy(Land *land);

// Bakes whatever is missing for `origin`.
bool land_bake(Land *land, Device *gpu, double origin);

// Binds the textures where the shaders look for them.
void land_bind(const Land *land);

// Tells a program that reads the land where the origin is.
void uniform_origin(GLuint program, double origin);
