#include "media/spectrum.h"

#include "media/ffmpeg.h"

#include <math.h>

enum { WINDOW = 2 * SPECTRUM_WIDTH, SAMPLES_PER_STEP = SHADER_SAMPLE_RATE / SPECTRUM_STEPS_PER_SECOND };
static const float SMOOTHING = 0.9F, SMOOTHING_FOR_SUMS = 0.6F, LARGEST_SUM = 1024;

typedef struct {
    int64_t step;
    Magnitudes magnitudes;
    float addends[SPECTRUM_WIDTH];
} State;

struct Spectrum {
    _Alignas(64) AVComplexDouble signal[WINDOW], bins[WINDOW];
    State state;
    Sound *sound;
    AVTXContext *context;
    av_tx_fn transform;
};

Spectrum *spectrum_new(Sound *sound) {
    Spectrum *spectrum = g_aligned_alloc0(1, sizeof(Spectrum), _Alignof(Spectrum));
    spectrum->sound = sound;
    ffmpeg.av_tx_init(&spectrum->context, &spectrum->transform, AV_TX_DOUBLE_FFT, false, WINDOW, &(double){1},
                      0);
    return spectrum;
}

void spectrum_free(Spectrum *spectrum) {
    ffmpeg.av_tx_uninit(&spectrum->context);
    sound_free(spectrum->sound);
    g_aligned_free(spectrum);
}

const Sound *spectrum_sound(const Spectrum *spectrum) { return spectrum->sound; }

static bool advance(Spectrum *spectrum) {
    State *state = &spectrum->state;
    Sample samples[WINDOW];
    if (!sound_read(spectrum->sound, SHADER_SAMPLE_RATE, (state->step + 1) * SAMPLES_PER_STEP - WINDOW,
                    WINDOW, samples))
        return false;
    for (int n = 0; n < WINDOW; n++)
        spectrum->signal[n] = (AVComplexDouble){.re = ((double)samples[n].left + samples[n].right) / 2};
    spectrum->transform(spectrum->context, spectrum->bins, spectrum->signal, sizeof(AVComplexDouble));
    Magnitudes *all = &state->magnitudes;
    for (int i = 0; i < SPECTRUM_WIDTH; i++) {
        float latest = all->latest[i] =
            (float)(2 * hypot(spectrum->bins[i].re, spectrum->bins[i].im) / SPECTRUM_WIDTH);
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
