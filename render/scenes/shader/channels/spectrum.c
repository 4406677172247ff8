// Sound, as a row of magnitudes.
#include "scenes/shader/channels/kinds.h"

#include "media/spectrum.h"

static void *open_spectrum(const char *path, Media *media) {
    Sound *sound = sound_open(path, media->sum);
    return sound ? spectrum_new(sound) : NULL;
}

static bool load(Channel *channel, Media *media) {
    static const MediaReader reader = {open_spectrum, (GDestroyNotify)spectrum_free};
    return channel_open_file(channel, media, &reader);
}

static bool update(Channel *channel, Device *device, const Shot *shot) {
    int64_t step = frame_at(shot->time, rational(HEARINGS_PER_SECOND, 1));
    if (channel->texture && channel->shown == step) return true;
    channel->shown = step;
    const Magnitudes *all = spectrum_at(channel->content, step);
    SoundForm form = channel->role.sound_form;
    return all && channel_show_row(channel, device,
                                   form == SOUND_SUMMED     ? all->summed
                                   : form == SOUND_SMOOTHED ? all->smoothed
                                                            : all->latest,
                                   SPECTRUM_WIDTH);
}

static Rational duration(const Channel *channel, Rational rate G_GNUC_UNUSED) {
    return sound_duration(spectrum_sound(channel->content));
}

const ChannelKind channel_spectrum = {
    .noun = "sound",
    .stand_in = &stand_in_audio,
    .hash_number = 20,
    .load = load,
    .update = update,
    .duration = duration,
};
