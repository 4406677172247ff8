// The glow around bright things: a pyramid of ever smaller, blurrier copies of them, summed.
// After Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare" (2014).
#pragma once

#include "device/program.h"

enum { MOST_BLOOM_LEVELS = 6 };

typedef struct {
    int count;
    Texture *levels[MOST_BLOOM_LEVELS]; // from half size down
    Program *bright, *down, *up;
} Bloom;

// Destroying a zeroed or half-built bloom is fine.
bool bloom_create(Bloom *bloom, Device *device, Size size);
void bloom_destroy(Bloom *bloom);

// Leaves the glow of `light` in the first level.
bool bloom_spread(const Bloom *bloom, const Texture *light);
