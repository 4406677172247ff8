// The film's last step, from what the scene drew to the frame's pixels: scaling, bloom, the grade and sRGB.
#pragma once

#include "film/bloom.h"
#include "image/frame.h"
#include "scenes/scene.h"

// Parts of a grade that cost time, so the program is compiled without those that are zero.
enum { EFFECT_BLOOM = 1, EFFECT_FRINGE = 2, EFFECT_GRAIN = 4, EFFECT_COMBINATIONS = 8 };

// Fill in the first six and leave the rest zero.
typedef struct {
    const Texture *source;
    Texture *output;
    PixelFormat format;       // of the output
    bool source_encoded;      // as sRGB; otherwise it is linear light, multiplied by alpha
    bool graded, keeps_alpha; // as in Scene

    // A grade may change from frame to frame, so these are made when one first needs them.
    Bloom bloom;
    Program *programs[EFFECT_COMBINATIONS];
} Developer;

// `time` picks the grain.
bool developer_run(Developer *developer, const Grade *grade, Rational time);
void developer_destroy(Developer *developer);
