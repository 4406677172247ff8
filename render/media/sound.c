#include "media/sound.h"

#include "base/failure.h"
#include "media/demuxer.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 4096, MILLISECONDS = 1000, LONGEST_LEAD_SECONDS = 60 };

struct Sound {
    // The source is a file, or else `made`.
    Demuxer *demuxer;
    AVCodecContext *decoder;
    AVFrame *decoded;
    int64_t packets, ticks; // all of the file's
    GArray *made;
    guint made_used;

    // The source becomes a stream of Samples at `rate`, of which `held` are those from `position` on.
    int rate;
    SwrContext *resampler;
    AVFrame input; // the format, rate and channel count that the resampler takes
    GArray *held;
    int64_t position, loop_start;
};

static int64_t held_end(const Sound *sound) { return sound->position + sound->held->len; }

// No `planes` asks for what the resampler still holds.
static void resample(Sound *sound, const uint8_t **planes, int count) {
    if (!sound->resampler) return;
    guint before = sound->held->len;
    int room = MAX(ffmpeg.swr_get_out_samples(sound->resampler, count), 0);
    g_array_set_size(sound->held, before + room);
    uint8_t *out = (uint8_t *)sound->held->data + before * sizeof(Sample);
    int made = ffmpeg.swr_convert(sound->resampler, &out, room, planes, count);
    g_array_set_size(sound->held, before + MAX(made, 0));
    if (!planes) ffmpeg.swr_free(&sound->resampler);
}

// A recording may change its rate or its channels midway.
static bool fit_resampler(Sound *sound, const AVFrame *input) {
    int channels = input->ch_layout.nb_channels;
    if (sound->resampler && sound->input.format == input->format &&
        sound->input.sample_rate == input->sample_rate && sound->input.ch_layout.nb_channels == channels)
        return true;
    resample(sound, NULL, 0);
    sound->input = (AVFrame){
        .format = input->format, .sample_rate = input->sample_rate, .ch_layout.nb_channels = channels};
    AVChannelLayout stereo = AV_CHANNEL_LAYOUT_STEREO, layout = input->ch_layout;
    if (layout.order != AV_CHANNEL_ORDER_NATIVE) ffmpeg.av_channel_layout_default(&layout, channels);
    int result = ffmpeg.swr_alloc_set_opts2(&sound->resampler, &stereo, AV_SAMPLE_FMT_FLT, sound->rate,
                                            &layout, input->format, input->sample_rate, 0, NULL);
    // Mono is as loud on both sides, and surround sound must not clip.
    if (result >= 0 && channels == 1) result = ffmpeg.swr_set_matrix(sound->resampler, (double[]){1, 1}, 1);
    if (result >= 0) result = ffmpeg.av_opt_set(sound->resampler, "rematrix_maxval", "1", 0);
    if (result >= 0) result = ffmpeg.swr_init(sound->resampler);
    return result >= 0 || fail(STATUS_BAD_INPUT, "cannot convert the sound: %s", ffmpeg_reason(result));
}

static bool hold_more_of_made(Sound *sound) {
    int count = (int)MIN(sound->made->len - sound->made_used, BLOCK);
    if (count == 0) {
        resample(sound, NULL, 0);
        g_array_set_size(sound->held, sound->held->len + BLOCK);
        return true;
    }
    AVFrame input = {.format = AV_SAMPLE_FMT_FLT,
                     .sample_rate = SHADER_SAMPLE_RATE,
                     .ch_layout = AV_CHANNEL_LAYOUT_STEREO};
    if (!fit_resampler(sound, &input)) return false;
    resample(sound, &(const uint8_t *){(uint8_t *)&g_array_index(sound->made, Sample, sound->made_used)},
             count);
    sound->made_used += count;
    return true;
}

static bool restart_source(Sound *sound) {
    ffmpeg.swr_free(&sound->resampler);
    sound->made_used = 0;
    sound->loop_start = held_end(sound);
    if (!sound->demuxer) return true;
    ffmpeg.avcodec_free_context(&sound->decoder);
    if (sound->demuxer->count > 0 && !demuxer_rewind(&sound->demuxer)) return false;
    return (sound->decoder = demuxer_open_decoder(sound->demuxer)) != NULL;
}

// The sound of a video may start before or after its first frame, which is time 0.
static void align_with_video(Sound *sound) {
    const AVStream *video = demuxer_find_stream(sound->demuxer, AVMEDIA_TYPE_VIDEO);
    if (!video || video->start_time == AV_NOPTS_VALUE || sound->decoded->pts == AV_NOPTS_VALUE) return;
    double lead = (double)sound->decoded->pts * av_q2d(sound->demuxer->stream->time_base) -
                  (double)video->start_time * av_q2d(video->time_base);
    if (fabs(lead) * MILLISECONDS < 2 || fabs(lead) > LONGEST_LEAD_SECONDS) return;
    if (lead > 0)
        ffmpeg.swr_inject_silence(sound->resampler, (int)(lead * sound->decoded->sample_rate));
    else
        ffmpeg.swr_drop_output(sound->resampler, (int)(-lead * sound->rate));
}

// Whole turns that would end before `wanted` are passed over.
static bool loop(Sound *sound, int64_t wanted) {
    resample(sound, NULL, 0);
    int64_t length = held_end(sound) - sound->loop_start;
    if (length == 0) return demuxer_fail(sound->demuxer, AVERROR_INVALIDDATA);
    if (wanted > held_end(sound)) sound->position += (wanted - held_end(sound)) / length * length;
    return restart_source(sound);
}

// Tags and half a frame are common at either end of a file, so the packets there may fail.
static bool hold_more_of_file(Sound *sound, int64_t wanted) {
    Demuxer *demuxer = sound->demuxer;
    int result = ffmpeg.avcodec_receive_frame(sound->decoder, sound->decoded);
    if (result == AVERROR_EOF) return loop(sound, wanted);
    if (result >= 0) {
        bool is_first = !sound->resampler;
        if (!fit_resampler(sound, sound->decoded)) return failure_prefix("%s", demuxer->path);
        if (is_first) align_with_video(sound);
        resample(sound, (const uint8_t **)sound->decoded->extended_data, sound->decoded->nb_samples);
        return true;
    }
    if (result == AVERROR(EAGAIN))
        result = ffmpeg.avcodec_send_packet(sound->decoder, demuxer_next(demuxer) ? demuxer->packet : NULL);
    bool is_at_an_end = demuxer->count == 1 || demuxer->count == sound->packets;
    return result >= 0 || (is_at_an_end && result == AVERROR_INVALIDDATA) || demuxer_fail(demuxer, result);
}

static void forget_before(Sound *sound, int64_t first) {
    guint count = (guint)CLAMP(first - sound->position, 0, sound->held->len);
    g_array_remove_range(sound->held, 0, count);
    sound->position += count;
}

bool sound_read(Sound *sound, int rate, int64_t first, int count, Sample *samples) {
    int silent = (int)CLAMP(-first, 0, count);
    memset(samples, 0, silent * sizeof *samples);
    first += silent;
    count -= silent;
    if (count == 0) return true;
    if (rate != sound->rate || first < sound->position) {
        sound->rate = rate;
        sound->position = 0;
        g_array_set_size(sound->held, 0);
        if (!restart_source(sound)) return false;
    }
    for (forget_before(sound, first); held_end(sound) < first + count; forget_before(sound, first))
        if (!(sound->demuxer ? hold_more_of_file(sound, first) : hold_more_of_made(sound))) return false;
    memcpy(samples + silent, sound->held->data, count * sizeof *samples);
    return true;
}

bool sound_check(Sound *sound, double seconds) {
    return sound_read(sound, SHADER_SAMPLE_RATE, (int64_t)(seconds * SHADER_SAMPLE_RATE), 1, &(Sample){0});
}

Sound *sound_new(void) {
    if (!ffmpeg_load()) return NULL;
    Sound *sound = g_new(Sound, 1);
    *sound = (Sound){.decoded = ffmpeg.av_frame_alloc(),
                     .made = g_array_new(false, false, sizeof(Sample)),
                     .held = g_array_new(false, true, sizeof(Sample))};
    return sound;
}

void sound_append(Sound *sound, const Sample *samples, int count) {
    g_array_append_vals(sound->made, samples, count);
}

static void note_packet(void *context, const Demuxer *demuxer) {
    Sound *sound = context;
    sound->packets++;
    sound->ticks += CLAMP(demuxer->packet->duration, 0, INT32_MAX);
}

Sound *sound_open(const char *path, GChecksum *sum) {
    g_autoptr(Sound) sound = sound_new();
    if (!sound || !(sound->demuxer = demuxer_open(path, AVMEDIA_TYPE_AUDIO))) return NULL;
    bool ok = demuxer_survey(&sound->demuxer, sum, note_packet, sound) && sound_check(sound, 0);
    return ok ? g_steal_pointer(&sound) : NULL;
}

void sound_free(Sound *sound) {
    if (!sound) return;
    ffmpeg.swr_free(&sound->resampler);
    ffmpeg.av_frame_free(&sound->decoded);
    ffmpeg.avcodec_free_context(&sound->decoder);
    demuxer_free(sound->demuxer);
    g_array_unref(sound->made);
    g_array_unref(sound->held);
    g_free(sound);
}

// What the file states is better than its packets, which include an encoder's padding, unless it is a guess.
Rational sound_duration(const Sound *sound) {
    const AVFormatContext *context = sound->demuxer->context;
    bool is_stated =
        context->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE && context->duration > 0;
    double seconds = is_stated ? (double)context->duration / AV_TIME_BASE
                               : (double)sound->ticks * av_q2d(sound->demuxer->stream->time_base);
    return rational((int64_t)(CLAMP(seconds, 1.0 / MILLISECONDS, LATEST_SECOND) * MILLISECONDS),
                    MILLISECONDS);
}

int sound_own_rate(const Sound *sound) {
    return sound->demuxer ? sound->demuxer->stream->codecpar->sample_rate : SHADER_SAMPLE_RATE;
}
