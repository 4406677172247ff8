// The textures that the terrain is made of: the noise, baked once, and a map of the land around the
// flight's origin, baked again whenever that moves. Each is a function of the origin alone.
#pragma once

#include "gpu/device.h"

typedef struct {
    GLuint noise_cells, noise_slices, height_map;
    GLuint bake_heights;  // a program
    double mapped_origin; // NaN before the first bake
} Land;

// Destroying a zeroed or half-built land is fine.
bool land_create(Land *land, Gpu *gpu);
void land_destroy(Land *land);

// Binds the textures where the shaders look for them, with the map made for `origin`.
void land_bind(Land *land, double origin);

// Tells a program that reads the land where the origin is.
void uniform_origin(GLuint program, double origin);
