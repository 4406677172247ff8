// Measuring how two pictures differ, by their stored values. Differences are in 8-bit levels at any depth.
#pragma once

#include "image/frame.h"

enum {
    ROUNDING_LEVELS = 2, // a pixel is "off" if a channel differs by more than this
    GLARING_LEVELS = 32, // and "far off" past this
    BLOT_SIDE = 5,
    PATCH_SIDE = 16, // patches overlap by half
};

// A speck is a pixel that differs by more than SPECK_LEVELS, where just one of the pictures is calm: there the
// square of CALM_SIDE around it spans at most 1 / CALM_RATIO of the difference. A picture that is noisy
// elsewhere has a rare speck by chance, so one is forgiven for every OFF_PER_SPECK pixels that are off.
enum { SPECK_LEVELS = 8, CALM_SIDE = 5, CALM_RATIO = 8, OFF_PER_SPECK = 300 };

// PSNR cannot tell noise from change: one stray pixel lowers it more than a faint change to every pixel does.
// So OFF to SPECK only count pixels, and NOISE and DRIFT cap each difference at ROUNDING_LEVELS.
typedef enum {
    MEASURE_PSNR,   // decibels; infinite for equal pictures
    MEASURE_MAX,    // the largest difference
    MEASURE_OFF,    // the percentage of pixels that are off
    MEASURE_BLOT,   // the most pixels that are off in any square of BLOT_SIDE
    MEASURE_STREAK, // the most pixels that are far off in one patch
    MEASURE_SPECK,  // the specks that are not forgiven
    MEASURE_NOISE,  // the mean size of the differences
    MEASURE_DRIFT,  // the farthest that a channel's mean moved in one patch
    MEASURE_COUNT,
} Measure;

typedef struct {
    double measures[MEASURE_COUNT];
    int64_t pixels, pixels_off;
    int worst_x, worst_y; // the first pixel with the largest difference, from the top left
} Difference;

// The frames have one size, and each is PIXELS_8 or PIXELS_16. Alpha counts like a colour.
Difference frames_compare(const Frame *a, const Frame *b);

// Their differences over a dim grey copy of `a`: blue within rounding, then red through yellow to white.
Frame *frames_heat_map(const Frame *a, const Frame *b);
