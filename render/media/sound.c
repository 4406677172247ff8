#include "media/sound.h"

#include "base/failure.h"
#include "media/clip.h"
#include "media/demuxer.h"

#include <libavutil/intreadwrite.h>

#include <math.h>
#include <string.h>

enum { BLOCK = 4096 };
// In seconds. Timestamps are rounded, and one that jumps by minutes is no pause but a new start.
static const double SHORTEST_LEAD = 0.002, SHORTEST_GAP = 0.04, LONGEST_GAP = 60, LONGEST_OVERHANG = 1;

struct Sound {
    // The source is a file, or else `made`.
    Demuxer *demuxer;
    AVCodecContext *decoder;
    AVFrame *decoded;
    int64_t packets; // all of the file's
    Rational period; // at which it loops
    double origin;   // the timestamp of time 0, in seconds; NaN until it is known
    GArray *made;
    guint made_used;

    // The source becomes a stream of Samples at `rate`, of which `held` are those from `position` on.
    int rate;
    SwrContext *resampler;
    AVFrame input; // the format, rate and channel count that the resampler takes
    GArray *held;
    int64_t position, turn;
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

static void hold_silence(Sound *sound) {
    resample(sound, NULL, 0);
    g_array_set_size(sound->held, sound->held->len + BLOCK);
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
        hold_silence(sound);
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
    if (!sound->demuxer) return true;
    ffmpeg.avcodec_free_context(&sound->decoder);
    if (sound->demuxer->count > 0 && !demuxer_rewind(&sound->demuxer)) return false;
    return (sound->decoder = demuxer_open_decoder(sound->demuxer)) != NULL;
}

static int64_t start_of_turn(const Sound *sound, int64_t turn) {
    return frame_at(sound->period, rational(turn * sound->rate, 1));
}

// Sound may start before or after a video's first frame, and a recording may have gaps.
static void keep_to_timestamp(Sound *sound, bool is_first) {
    if (sound->decoded->pts == AV_NOPTS_VALUE) return;
    double seconds = (double)sound->decoded->pts * av_q2d(sound->demuxer->stream->time_base);
    if (isnan(sound->origin)) sound->origin = seconds;
    double gap =
        seconds - sound->origin - (double)(held_end(sound) - start_of_turn(sound, sound->turn)) / sound->rate;
    if (fabs(gap) < (is_first ? SHORTEST_LEAD : SHORTEST_GAP) || fabs(gap) > LONGEST_GAP) return;
    if (gap > 0) g_array_set_size(sound->held, sound->held->len + (guint)(gap * sound->rate));
    if (gap < 0 && is_first) ffmpeg.swr_drop_output(sound->resampler, (int)(-gap * sound->rate));
}

// Tags and half a frame are common at either end of a file, so the packets there may fail.
static bool decode_more(Sound *sound) {
    Demuxer *demuxer = sound->demuxer;
    int result = ffmpeg.avcodec_receive_frame(sound->decoder, sound->decoded);
    if (result == AVERROR_EOF) {
        hold_silence(sound);
        return true;
    }
    if (result >= 0) {
        bool is_first = !sound->resampler;
        if (!fit_resampler(sound, sound->decoded)) return failure_prefix("%s", demuxer->path);
        keep_to_timestamp(sound, is_first);
        resample(sound, (const uint8_t **)sound->decoded->extended_data, sound->decoded->nb_samples);
        return true;
    }
    if (result == AVERROR(EAGAIN))
        result = ffmpeg.avcodec_send_packet(sound->decoder, demuxer_next(demuxer) ? demuxer->packet : NULL);
    bool is_at_an_end = demuxer->count == 1 || demuxer->count == sound->packets;
    return result >= 0 || (is_at_an_end && result == AVERROR_INVALIDDATA) || demuxer_fail(demuxer, result);
}

// Each turn is cut or padded to the period. Those that would end before `wanted` are passed over.
static bool hold_more_of_file(Sound *sound, int64_t wanted) {
    int64_t end = start_of_turn(sound, sound->turn + 1);
    if (held_end(sound) >= end) {
        int64_t turn = (int64_t)((double)wanted / sound->rate / rational_value(sound->period)) - 1;
        sound->turn = MAX(sound->turn + 1, turn);
        sound->position += start_of_turn(sound, sound->turn) - end;
        return restart_source(sound);
    }
    if (!decode_more(sound)) return false;
    if (held_end(sound) > end) g_array_set_size(sound->held, end - sound->position);
    return true;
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
        sound->position = sound->turn = 0;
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

// What the packets tell of the length, in the stream's ticks.
typedef struct {
    int64_t packets;
    double first, end;
    double unheard; // samples that an encoder added at either end
} Survey;

static void note_packet(void *context, const Demuxer *demuxer) {
    Survey *survey = context;
    const AVPacket *packet = demuxer->packet;
    double start = packet->pts == AV_NOPTS_VALUE ? survey->end : (double)packet->pts;
    if (survey->packets++ == 0) survey->first = survey->end = start;
    survey->end = MAX(start, survey->end - (double)packet->duration / 2) + (double)packet->duration;
    size_t size = 0;
    const uint8_t *skips = ffmpeg.av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, &size);
    if (size >= 2 * sizeof(uint32_t))
        survey->unheard += (double)AV_RL32(skips) + AV_RL32(skips + sizeof(uint32_t));
}

// The sound of a video starts and loops with its frames, unless it goes on well after them.
static bool find_period(Sound *sound, const Survey *survey, GChecksum *sum) {
    int rate = MAX(sound_own_rate(sound), 1);
    double tick = av_q2d(sound->demuxer->stream->time_base);
    double seconds = (survey->end - survey->first) * tick - survey->unheard / rate;
    const AVStream *video = demuxer_find_stream(sound->demuxer, AVMEDIA_TYPE_VIDEO);
    bool is_timed = video && video->start_time != AV_NOPTS_VALUE;
    sound->origin = is_timed ? (double)video->start_time * av_q2d(video->time_base) : NAN;
    if (is_timed) seconds = survey->end * tick - sound->origin;
    sound->period = rational(llround(CLAMP(seconds, SHORTEST_GAP, LATEST_SECOND) * rate), rate);
    if (sound->period.numerator == 0) return demuxer_fail(sound->demuxer, AVERROR_INVALIDDATA);
    if (!is_timed) return true;

    g_autofree char *lead = g_strdup_printf("%.2f", survey->first * tick - sound->origin);
    g_checksum_update(sum, (const guchar *)lead, -1);
    g_autoptr(Clip) clip = clip_open(sound->demuxer->path, sum);
    if (!clip) return false;
    Rational shown = clip_duration(clip);
    if (shown.numerator > 0 && seconds < rational_value(shown) + LONGEST_OVERHANG) sound->period = shown;
    return true;
}

Sound *sound_open(const char *path, GChecksum *sum) {
    g_autoptr(Sound) sound = sound_new();
    if (!sound || !(sound->demuxer = demuxer_open(path, AVMEDIA_TYPE_AUDIO))) return NULL;
    Survey survey = {0};
    if (!demuxer_survey(&sound->demuxer, sum, note_packet, &survey)) return NULL;
    sound->packets = survey.packets;
    return find_period(sound, &survey, sum) && sound_check(sound, 0) ? g_steal_pointer(&sound) : NULL;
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

Rational sound_duration(const Sound *sound) { return sound->period; }

int sound_own_rate(const Sound *sound) {
    return sound->demuxer ? sound->demuxer->stream->codecpar->sample_rate : SHADER_SAMPLE_RATE;
}
