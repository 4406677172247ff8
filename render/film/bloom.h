// The glow around bright things: a pyramid of ever smaller, blurrier copies of them, summed.
// After Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare" (2014).
#pragma once

#include "device/target.h"

enum { MOST_BLOOM_LEVELS = 6 };

typedef struct {
    int count;
    Target levels[MOST_BLOOM_LEVELS]; // from half size down
    GLuint bright, down, up;
} Bloom;

// Destroying a zeroed or half-built bloom is fine.
bool bloom_create(Bloom *bloom, Device *gpu, Size size);
void bloom_destroy(Bloom *bloom);

// Returns the texture that holds the glow of `light`. Uses texture unit 0.
GLuint bloom_spread(const Bloom *bloom, const Target *light);
