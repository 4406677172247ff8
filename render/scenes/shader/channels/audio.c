// Sound, as a row of spectrum and a row of wave.
#include "scenes/shader/channels/kinds.h"

#include "media/analyser.h"

#include <math.h>
#include <string.h>

static void *open_analyser(const char *path, Media *media) {
    Sound *sound = sound_open(path, media->sum);
    return sound ? analyser_new(sound) : NULL;
}

// Shadertoy takes no notice of the sampler that a shader asks for.
static bool load_sampler(Channel *channel, Media *media G_GNUC_UNUSED) {
    channel->sampler = SAMPLER_LINEAR;
    return true;
}

static bool load(Channel *channel, Media *media) {
    static const MediaReader reader = {open_analyser, (GDestroyNotify)analyser_free};
    return load_sampler(channel, media) && channel_open_file(channel, media, &reader);
}

static bool show(Channel *channel, Device *device, const Analysis *analysis) {
    const uint8_t *rows = (const uint8_t *)analysis;
    uint8_t texels[2 * ANALYSER_WIDTH][4];
    for (size_t i = 0; i < G_N_ELEMENTS(texels); i++)
        memcpy(texels[i], (uint8_t[]){rows[i], 0, 0, UINT8_MAX}, 4);
    if (!channel_make_texture(channel, device,
                              (TextureLayout){.format = TEXELS_RGBA8, .size = {ANALYSER_WIDTH, 2}}))
        return false;
    texture_write(channel->texture, 0, (Texels){TEXELS_RGBA8, texels, sizeof texels / 2});
    return true;
}

static bool update(Channel *channel, Device *device, const Shot *shot) {
    int64_t step = frame_at(shot->time, rational(ANALYSER_STEPS_PER_SECOND, 1));
    if (channel->texture && channel->shown == step) return true;
    channel->shown = step;
    Analysis analysis;
    return analyser_run(channel->content, step, &analysis) && show(channel, device, &analysis);
}

static Rational duration(const Channel *channel, Rational rate G_GNUC_UNUSED) {
    return channel->content ? sound_duration(analyser_sound(channel->content)) : rational(0, 1);
}

const ChannelKind channel_audio = {
    .noun = "sound",
    .sampler.filter = FILTER_LINEAR,
    .stand_in = &stand_in_audio,
    .hash_number = 9,
    .load = load,
    .update = update,
    .duration = duration,
};

// What Shadertoy shows with the sound off: a beat each second in the lowest bins, over a falling spectrum.
static bool make_up(Channel *channel, Device *device, const Shot *shot) {
    const int beat_bins = 3;
    double t = rational_value(shot->time), beat = pow(0.5 + 0.5 * sin(2 * G_PI * t), 4);
    Analysis analysis;
    for (int j = 0; j < ANALYSER_WIDTH; j++) {
        double x = (double)j / ANALYSER_WIDTH;
        double level = j < beat_bins ? (1 - (double)j / beat_bins) * beat
                                     : exp(-3 * x) * (0.75 + 0.25 * sin(10 * j + 13 * t));
        analysis.spectrum[j] = (uint8_t)(UINT8_MAX * level);
        analysis.wave[j] =
            (uint8_t)(UINT8_MAX * (0.5 + 0.15 * sin(17 * t + 20 * G_PI * x) * sin(23 * t + 1.9 * x)));
    }
    return show(channel, device, &analysis);
}

const ChannelKind stand_in_audio = {
    .noun = "a made-up signal",
    .hash_number = 10,
    .load = load_sampler,
    .update = make_up,
    .duration = duration,
    .head_start = 10,
};
