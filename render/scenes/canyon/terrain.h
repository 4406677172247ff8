// The rock, the sky and the air between, as colour and 32-bit float depth.
#pragma once

#include "scenes/canyon/passes.h"

// The two passes, with or without the height map. They are compiled when first wanted.
typedef struct {
    bool mapped;
    GLuint march, shade;
} Tracer;

typedef struct {
    Target picture;
    Target marches; // a texel for every two pixels
    Tracer mapped, exact;
    GLuint pixels_drawn; // a query
} Terrain;

enum { TERRAIN_BYTES_PER_PIXEL = 8 + 4 + 8 };

// Destroying a zeroed or half-built terrain is fine.
bool terrain_create(Terrain *terrain, Size size);
void terrain_destroy(Terrain *terrain);

// The land is bound.
bool terrain_draw(Terrain *terrain, const Moment *moment);
