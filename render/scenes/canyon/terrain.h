// The rock, the sky and the air between, as colour and 32-bit float depth.
#pragma once

#include "scenes/canyon/passes.h"

// The two passes, with or without the height map. They are compiled when first wanted.
typedef struct {
    bool mapped;
    Program *march, *shade;
} Tracer;

typedef struct {
    Texture *colour, *depth;
    Texture *marches;
    Texture *scout_marches; // made when first wanted
    Texture *any_strayed;   // one texel
    Tracer mapped, exact;
} Terrain;

enum { TERRAIN_BYTES_PER_PIXEL = 16 + 4 + 8 };

// Destroying a zeroed or half-built terrain is fine.
bool terrain_create(Terrain *terrain, Device *device, Size size);
void terrain_destroy(Terrain *terrain);

bool terrain_draw(Terrain *terrain, const World *world);
