#include "media/spectrum.h"

#include <math.h>

static const float SMOOTHING = 0.9F, SMOOTHING_FOR_SUMS = 0.6F, LARGEST_SUM = 1024;

typedef struct {
    int64_t step;
    Magnitudes magnitudes;
    float addends[SPECTRUM_WIDTH];
} State;

struct Spectrum {
    Listener *listener;
    State state;
};

Spectrum *spectrum_new(Sound *sound) {
    Spectrum *spectrum = g_new0(Spectrum, 1);
    spectrum->listener = listener_new(sound, WINDOW_NONE);
    return spectrum;
}

void spectrum_free(Spectrum *spectrum) {
    listener_free(spectrum->listener);
    g_free(spectrum);
}

const Sound *spectrum_sound(const Spectrum *spectrum) { return listener_sound(spectrum->listener); }

static bool advance(Spectrum *spectrum) {
    State *state = &spectrum->state;
    const Hearing *hearing = listener_hear(spectrum->listener, state->step + 1);
    if (!hearing) return false;
    Magnitudes *all = &state->magnitudes;
    for (int i = 0; i < SPECTRUM_WIDTH; i++) {
        float latest = all->latest[i] = (float)(4 * hearing->magnitudes[i]);
        all->smoothed[i] = SMOOTHING * all->smoothed[i] + (1 - SMOOTHING) * latest;
        state->addends[i] = SMOOTHING_FOR_SUMS * state->addends[i] + (1 - SMOOTHING_FOR_SUMS) * latest;
        all->summed[i] = fmodf(all->summed[i] + state->addends[i], LARGEST_SUM);
    }
    state->step++;
    return true;
}

const Magnitudes *spectrum_at(Spectrum *spectrum, int64_t step) {
    if (step < spectrum->state.step) spectrum->state = (State){0};
    while (spectrum->state.step < step)
        if (!advance(spectrum)) return NULL;
    return &spectrum->state.magnitudes;
}
