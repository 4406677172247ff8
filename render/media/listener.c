#include "media/listener.h"

#include "media/ffmpeg.h"

#include <math.h>

enum { SAMPLES_PER_STEP = SHADER_SAMPLE_RATE / HEARINGS_PER_SECOND };

struct Listener {
    _Alignas(64) AVComplexDouble signal[HEARD_SAMPLES], bins[HEARD_SAMPLES];
    double weights[HEARD_SAMPLES];
    Hearing hearing;
    Sound *sound;
    AVTXContext *context;
    av_tx_fn transform;
};

Listener *listener_new(Sound *sound, Window window) {
    Listener *listener = g_aligned_alloc0(1, sizeof(Listener), _Alignof(Listener));
    listener->sound = sound;
    ffmpeg.av_tx_init(&listener->context, &listener->transform, AV_TX_DOUBLE_FFT, false, HEARD_SAMPLES,
                      &(double){1}, 0);
    for (int n = 0; n < HEARD_SAMPLES; n++) {
        double angle = 2 * G_PI * n / HEARD_SAMPLES;
        listener->weights[n] =
            window == WINDOW_BLACKMAN ? 0.42 - 0.5 * cos(angle) + 0.08 * cos(2 * angle) : 1;
    }
    return listener;
}

void listener_free(Listener *listener) {
    ffmpeg.av_tx_uninit(&listener->context);
    sound_free(listener->sound);
    g_aligned_free(listener);
}

const Sound *listener_sound(const Listener *listener) { return listener->sound; }

const Hearing *listener_hear(Listener *listener, int64_t step) {
    Hearing *hearing = &listener->hearing;
    Sample samples[HEARD_SAMPLES];
    if (!sound_read(listener->sound, SHADER_SAMPLE_RATE, step * SAMPLES_PER_STEP - HEARD_SAMPLES,
                    HEARD_SAMPLES, samples))
        return NULL;
    for (int n = 0; n < HEARD_SAMPLES; n++) {
        hearing->samples[n] = ((double)samples[n].left + samples[n].right) / 2;
        listener->signal[n] = (AVComplexDouble){.re = hearing->samples[n] * listener->weights[n]};
    }
    listener->transform(listener->context, listener->bins, listener->signal, sizeof(AVComplexDouble));
    for (int bin = 0; bin < HEARD_BINS; bin++)
        hearing->magnitudes[bin] = hypot(listener->bins[bin].re, listener->bins[bin].im) / HEARD_SAMPLES;
    return hearing;
}
