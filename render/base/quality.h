// How much work goes into a frame: the options that a preset may set too.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MOST_SAMPLES = 4096, MOST_SETTLING_FRAMES = 1000000 };

// Negative means not chosen.
typedef struct {
    int samples;
    double shutter; // degrees
    int max_pixels; // the scene is drawn no larger than this, then scaled up; 0 for no cap
    int settle;     // frames to run from empty buffers while the time stands still; 0 for none
} Quality;

#define QUALITY_UNCHOSEN ((Quality){.samples = -1, .shutter = -1, .max_pixels = -1, .settle = -1})

// `option` is "--samples", "--shutter", "--max-pixels" or "--settle".
bool quality_set(Quality *quality, const char *option, const char *text);

// Takes each field from the user, or else from the presets, or else its default. None is left unchosen.
Quality quality_resolve(Quality from_user, Quality from_presets);

// Appends, for a shell, the options that give a resolved quality.
void quality_append_arguments(GString *arguments, const Quality *quality);
