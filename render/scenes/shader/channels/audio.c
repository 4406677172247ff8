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

// Each texel is the mean of the levels that it covers.
static bool show_one_row(Channel *channel, Device *device, const Analysis *analysis) {
    const ChannelRole *role = &channel->role;
    const uint8_t *levels = role->sound_form == SOUND_WAVE ? analysis->wave : analysis->spectrum;
    const float MAGNITUDE_OF_LOUDEST = 0.02F; // for the stand-in, which has only levels
    float scale = (role->sound_form >= SOUND_MAGNITUDES ? MAGNITUDE_OF_LOUDEST : 1) / UINT8_MAX;
    int width = role->sound_width > 0 ? MIN(role->sound_width, ANALYSER_WIDTH) : ANALYSER_WIDTH;
    float row[ANALYSER_WIDTH];
    for (int x = 0; x < width; x++) {
        int first = x * ANALYSER_WIDTH / width, end = (x + 1) * ANALYSER_WIDTH / width, sum = 0;
        for (int i = first; i < end; i++) sum += levels[i];
        row[x] = scale * (float)sum / (float)(end - first);
    }
    return channel_show_row(channel, device, row, width);
}

enum { COLOURS_WIDTH = ANALYSER_WIDTH / 2, SILENT_LEVEL = 128 };

static bool show_in_colours(Channel *channel, Device *device, const Analysis *analysis) {
    uint8_t texels[COLOURS_WIDTH][4];
    for (int x = 0; x < COLOURS_WIDTH; x++) {
        uint8_t peak = channel->peaks ? channel->peaks[x] : SILENT_LEVEL;
        memcpy(texels[x], (uint8_t[]){analysis->spectrum[x], analysis->wave[x], peak, UINT8_MAX}, 4);
    }
    if (!channel_make_texture(channel, device,
                              (TextureLayout){.format = TEXELS_RGBA8, .size = {COLOURS_WIDTH, 1}}))
        return false;
    texture_write(channel->texture, 0, (Texels){TEXELS_RGBA8, texels, sizeof texels});
    return true;
}

// Scrolls in the peak of each step up to this one.
static bool follow_peaks(Channel *channel, int64_t step) {
    int64_t first = step - COLOURS_WIDTH + 1;
    if (channel->peaks && channel->shown < step) first = MAX(first, channel->shown + 1);
    if (!channel->peaks) channel->peaks = g_malloc0(COLOURS_WIDTH);
    for (int64_t each = first; each <= step; each++) {
        Analysis analysis;
        if (!analyser_run(channel->content, each, &analysis)) return false;
        uint8_t peak = 0;
        for (int x = 0; x < COLOURS_WIDTH; x++) peak = MAX(peak, analysis.wave[x]);
        memmove(channel->peaks, channel->peaks + 1, COLOURS_WIDTH - 1);
        channel->peaks[COLOURS_WIDTH - 1] = peak;
    }
    return true;
}

static bool show(Channel *channel, Device *device, const Analysis *analysis) {
    if (channel->role.sound_form == SOUND_COLOURS) return show_in_colours(channel, device, analysis);
    if (channel->role.sound_form != SOUND_TWO_ROWS) return show_one_row(channel, device, analysis);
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
    int64_t step = frame_at(shot->time, rational(HEARINGS_PER_SECOND, 1));
    if (channel->texture && channel->shown == step) return true;
    if (channel->role.sound_form == SOUND_COLOURS && !follow_peaks(channel, step)) return false;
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
