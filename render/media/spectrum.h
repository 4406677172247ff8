// A sound's spectrum as Bonzomatic has it: plain magnitudes up to 22,050 Hz, of 2,048 samples with no window.
#pragma once

#include "media/listener.h"

enum { SPECTRUM_WIDTH = HEARD_BINS };

typedef struct {
    float latest[SPECTRUM_WIDTH];   // twice the amplitude at each frequency
    float smoothed[SPECTRUM_WIDTH]; // each step keeps 0.9 of the one before
    float summed[SPECTRUM_WIDTH];   // over all steps, wrapping at 1,024
} Magnitudes;

typedef struct Spectrum Spectrum;

// Takes the sound.
Spectrum *spectrum_new(Sound *sound);
void spectrum_free(Spectrum *spectrum);

const Sound *spectrum_sound(const Spectrum *spectrum);

// Of what has played by that step, whichever were asked for before; going forward is quick. NULL on a failure.
const Magnitudes *spectrum_at(Spectrum *spectrum, int64_t step);
