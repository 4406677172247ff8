#include "media/analyser.h"

#include <math.h>
#include <string.h>

// Each step fades by SMOOTHING. After this many, full scale is under a ten-thousandth of the quietest level.
enum { REMEMBERED_STEPS = 96 };
static const double SMOOTHING = 0.8, QUIETEST_DECIBELS = -100, LOUDEST_DECIBELS = -30;

typedef struct {
    int64_t number; // 0 until it is filled: nothing has played by step 0, so all of that is zero
    double magnitudes[ANALYSER_WIDTH];
    uint8_t wave[ANALYSER_WIDTH];
} Step;

struct Analyser {
    Listener *listener;
    Step steps[REMEMBERED_STEPS]; // each at its number modulo their count
};

Analyser *analyser_new(Sound *sound) {
    Analyser *analyser = g_new0(Analyser, 1);
    analyser->listener = listener_new(sound, WINDOW_BLACKMAN);
    return analyser;
}

void analyser_free(Analyser *analyser) {
    listener_free(analyser->listener);
    g_free(analyser);
}

const Sound *analyser_sound(const Analyser *analyser) { return listener_sound(analyser->listener); }

static uint8_t to_byte(double level) { return level > 0 ? (uint8_t)MIN(level, UINT8_MAX) : 0; }

static bool measure(Analyser *analyser, int64_t number, Step *step) {
    const Hearing *hearing = listener_hear(analyser->listener, number);
    if (!hearing) return false;
    for (int n = 0; n < ANALYSER_WIDTH; n++) step->wave[n] = to_byte(128 * (1 + hearing->samples[n]));
    memcpy(step->magnitudes, hearing->magnitudes, sizeof step->magnitudes);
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
