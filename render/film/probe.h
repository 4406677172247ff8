// One pixel's numbers in every pass of a scene, before they are clamped or graded.
#pragma once

#include "scenes/scene.h"

typedef struct {
    const char *pass;
    int x, y; // the texel of that pass, from its bottom left
    float value[4];
} Reading;

// `across` and `up` are shares of the picture, which the started scene draws at `size`. Appends a Reading for each pass.
bool probe_read(Scene *scene, Device *device, Size size, Shot shot, double across, double up,
                GArray *readings);
