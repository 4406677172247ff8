#include "media/analyser.h"

#include "media/ffmpeg.h"

#include <math.h>

enum {
    WINDOW = 2048,
    SAMPLES_PER_STEP = SHADER_SAMPLE_RATE / ANALYSER_STEPS_PER_SECOND,
    // Each step fades by SMOOTHING. After this many, full scale is under a ten-thousandth of the quietest level.
    REMEMBERED_STEPS = 96,
};
static const double SMOOTHING = 0.8, QUIETEST_DECIBELS = -100, LOUDEST_DECIBELS = -30;

typedef struct {
    int64_t number; // 0 until it is filled: nothing has played by step 0, so all of that is zero
    double magnitudes[ANALYSER_WIDTH];
    uint8_t wave[ANALYSER_WIDTH];
} Step;

struct Analyser {
    _Alignas(64) AVComplexDouble signal[WINDOW], bins[WINDOW];
    double blackman[WINDOW];
    Step steps[REMEMBERED_STEPS]; // each at its number modulo their count
    Sound *sound;
    AVTXContext *context;
    av_tx_fn transform;
};

Analyser *analyser_new(Sound *sound) {
    Analyser *analyser = g_aligned_alloc0(1, sizeof(Analyser), _Alignof(Analyser));
    analyser->sound = sound;
    ffmpeg.av_tx_init(&analyser->context, &analyser->transform, AV_TX_DOUBLE_FFT, false, WINDOW, &(double){1},
                      0);
    for (int n = 0; n < WINDOW; n++)
        analyser->blackman[n] = 0.42 - 0.5 * cos(2 * G_PI * n / WINDOW) + 0.08 * cos(4 * G_PI * n / WINDOW);
    return analyser;
}

void analyser_free(Analyser *analyser) {
    ffmpeg.av_tx_uninit(&analyser->context);
    sound_free(analyser->sound);
    g_aligned_free(analyser);
}

const Sound *analyser_sound(const Analyser *analyser) { return analyser->sound; }

static uint8_t to_byte(double level) { return level > 0 ? (uint8_t)MIN(level, UINT8_MAX) : 0; }

static bool measure(Analyser *analyser, int64_t number, Step *step) {
    Sample samples[WINDOW];
    if (!sound_read(analyser->sound, SHADER_SAMPLE_RATE, number * SAMPLES_PER_STEP - WINDOW, WINDOW, samples))
        return false;
    for (int n = 0; n < WINDOW; n++) {
        double mono = ((double)samples[n].left + samples[n].right) / 2;
        analyser->signal[n] = (AVComplexDouble){.re = mono * analyser->blackman[n]};
        if (n < ANALYSER_WIDTH) step->wave[n] = to_byte(128 * (1 + mono));
    }
    analyser->transform(analyser->context, analyser->bins, analyser->signal, sizeof(AVComplexDouble));
    for (int bin = 0; bin < ANALYSER_WIDTH; bin++)
        step->magnitudes[bin] = hypot(analyser->bins[bin].re, analyser->bins[bin].im) / WINDOW;
    step->number = number;
    return true;
}

bool analyser_run(Analyser *analyser, int64_t last, Analysis *analysis) {
    double smoothed[ANALYSER_WIDTH] = {0};
    const Step *step = NULL;
    for (int64_t number = MAX(last - REMEMBERED_STEPS + 1, 1); number <= last; number++) {
        Step *kept = &analyser->steps[number % REMEMBERED_STEPS];
        if (kept->number != number && !measure(analyser, number, kept)) return false;
        for (int bin = 0; bin < ANALYSER_WIDTH; bin++)
            smoothed[bin] = SMOOTHING * smoothed[bin] + (1 - SMOOTHING) * kept->magnitudes[bin];
        step = kept;
    }
    for (int i = 0; i < ANALYSER_WIDTH; i++) {
        double decibels = 20 * log10(smoothed[i]);
        analysis->spectrum[i] =
            to_byte(255 * (decibels - QUIETEST_DECIBELS) / (LOUDEST_DECIBELS - QUIETEST_DECIBELS));
        analysis->wave[i] = step ? step->wave[i] : 128;
    }
    return true;
}
