// A sound's spectrum and wave as Shadertoy gets them, from the Web Audio API's AnalyserNode.
#pragma once

#include "media/listener.h"

enum { ANALYSER_WIDTH = 512 };

typedef struct {
    uint8_t spectrum[ANALYSER_WIDTH], wave[ANALYSER_WIDTH];
} Analysis;

typedef struct Analyser Analyser;

// Takes the sound.
Analyser *analyser_new(Sound *sound);
void analyser_free(Analyser *analyser);

const Sound *analyser_sound(const Analyser *analyser);

// Of what has played by that step. The result does not depend on which steps were asked for before.
bool analyser_run(Analyser *analyser, int64_t step, Analysis *analysis);
