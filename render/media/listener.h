// The last 2,048 samples of a sound and their frequencies, 60 times a second: what every tool's spectrum starts from.
#pragma once

#include "media/sound.h"

enum { HEARD_SAMPLES = 2048, HEARD_BINS = HEARD_SAMPLES / 2, HEARINGS_PER_SECOND = 60 };

typedef struct {
    double samples[HEARD_SAMPLES]; // the mean of left and right, oldest first
    double magnitudes[HEARD_BINS]; // of their Fourier transform, over HEARD_SAMPLES
} Hearing;

typedef enum { WINDOW_NONE, WINDOW_BLACKMAN } Window;

typedef struct Listener Listener;

// Takes the sound.
Listener *listener_new(Sound *sound, Window window);
void listener_free(Listener *listener);

const Sound *listener_sound(const Listener *listener);

// Of what has played by that step. It lasts until the next call, and is NULL after a failure.
const Hearing *listener_hear(Listener *listener, int64_t step);
