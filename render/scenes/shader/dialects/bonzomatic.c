// Bonzomatic, in which shaders are written live, to music.
#include "scenes/shader/dialects/arranging.h"

static bool recognises(const Source *source) {
    return source_count(source, "float", "fGlobalTime") || source_count(source, "vec2", "v2Resolution") ||
           source_count(source, NULL, "texFFT") || source_count(source, NULL, "texPreviousFrame");
}

static bool arrange(const Arrangement *file) {
    static const ChannelRole spectra[] = {
        {.name = "texFFT", .is_optional = true, .sound_form = SOUND_MAGNITUDES},
        {.name = "texFFTSmoothed", .is_optional = true, .sound_form = SOUND_SMOOTHED},
        {.name = "texFFTIntegrated", .is_optional = true, .sound_form = SOUND_SUMMED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spectra); i++)
        if (source_count(file->graph->image->source, NULL, spectra[i].name) &&
            !arrange_sound(file, spectra[i]))
            return false;
    return arrange_last_frame(file, "texPreviousFrame", sampler_repeating);
}

static void cast(const Pass *pass G_GNUC_UNUSED, ChannelRole *role) {
    role->sampler = &sampler_repeating;
    role->top_row_first = true;
}

static const FedName names[] = {
    {.name = "fGlobalTime", .feed = FEED_TIME, .settable = true},
    {.name = "fFrameTime", .feed = FEED_FRAME_SECONDS, .settable = true},
    {.name = "v2Resolution", .feed = FEED_SIZE, .settable = true},
    {0},
};

const Dialect dialect_bonzomatic = {
    .recognises = recognises, .arrange = arrange, .cast = cast, .names = names};
