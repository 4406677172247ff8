// Where in the pixel, and when in the frame, each sample is taken.
#pragma once

#include "scenes/scene.h"

// A lone sample is at the pixel's centre and the frame's start. Several come in the order of their times.
// The shot has no values yet: see scene_shot().
Shot sample_shot(Rational time, Rational rate, const Quality *quality, int sample);
