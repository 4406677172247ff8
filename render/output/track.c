#include "output/track.h"

#include "base/failure.h"

#include <string.h>

enum { USUAL_RATE = 48000, BIT_RATE = 256000, RAW_PACKET_SAMPLES = 1024 };

struct Track {
    Sound *sound;
    AVCodecContext *encoder;
    AVCodecParameters *parameters;
    SwrContext *converter; // to the encoder's kind of sample
    AVFrame *block;
    AVPacket *packet;
    TrackSpan span;
    int64_t fed, made; // the next sample to go in, and the first of the next packet to come out
};

// The samples in a packet. Raw ones can be cut anywhere, so they have no grid.
static int grid_of(enum AVCodecID codec) {
    return codec == AV_CODEC_ID_AAC ? 1024 : codec == AV_CODEC_ID_OPUS ? 960 : 0;
}

// A packet's sound overlaps that of the one before, which is why a file starts with one more.
TrackSpan track_span(const AVCodecParameters *parameters, FrameRange frames, Rational rate) {
    Rational sample_rate = rational(parameters->sample_rate, 1);
    int grid = grid_of(parameters->codec_id);
    int64_t start = frame_at(frame_time(frames.first, rate), sample_rate);
    return (TrackSpan){.first = grid ? (frame_at(rational(start, 1), rational(1, grid)) - 1) * grid : start,
                       .start = start,
                       .end = frame_at(frame_time(range_end(frames), rate), sample_rate)};
}

int64_t track_packet_samples(const AVCodecParameters *parameters, const AVPacket *packet) {
    int bits = ffmpeg.av_get_bits_per_sample(parameters->codec_id);
    return bits > 0 ? packet->size / (2 * bits / 8) : grid_of(parameters->codec_id);
}

static bool check(const Track *track, int result) {
    return result >= 0 ||
           fail(STATUS_SYSTEM, "%s failed to encode: %s", track->encoder->codec->name, ffmpeg_reason(result));
}

static bool feed(Track *track) {
    AVFrame *block = track->block;
    int count = track->encoder->frame_size;
    if (count == 0) count = (int)CLAMP(track->span.end - track->fed, 1, RAW_PACKET_SAMPLES);
    g_autofree Sample *samples = g_new(Sample, count);
    if (!sound_read(track->sound, track->encoder->sample_rate, track->fed, count, samples)) return false;
    ffmpeg.av_frame_unref(block);
    block->format = track->encoder->sample_fmt;
    block->ch_layout = track->encoder->ch_layout;
    block->nb_samples = count;
    block->pts = track->fed;
    track->fed += count;
    return check(track, ffmpeg.av_frame_get_buffer(block, 0)) &&
           check(track, ffmpeg.swr_convert(track->converter, block->data, count,
                                           &(const uint8_t *){(uint8_t *)samples}, count)) &&
           check(track, ffmpeg.avcodec_send_frame(track->encoder, block));
}

static const AVPacket *next_packet(void *context) {
    Track *track = context;
    for (;;) {
        int result = ffmpeg.avcodec_receive_packet(track->encoder, track->packet);
        if (result == AVERROR(EAGAIN) ? !feed(track) : !check(track, result)) return NULL;
        if (result < 0) continue;
        bool is_wanted = track->made >= track->span.first;
        track->made += track_packet_samples(track->parameters, track->packet);
        if (is_wanted) return track->packet;
    }
}

static bool open_encoder(Track *track, const AVCodec *codec) {
    AVCodecContext *encoder = track->encoder;
    int own_rate = sound_own_rate(track->sound);
    encoder->sample_rate =
        own_rate == SHADER_SAMPLE_RATE && codec->id != AV_CODEC_ID_OPUS ? own_rate : USUAL_RATE;
    encoder->sample_fmt = codec->id == AV_CODEC_ID_AAC         ? AV_SAMPLE_FMT_FLTP
                          : codec->id == AV_CODEC_ID_OPUS      ? AV_SAMPLE_FMT_FLT
                          : codec->id == AV_CODEC_ID_PCM_S16LE ? AV_SAMPLE_FMT_S16
                                                               : AV_SAMPLE_FMT_S32;
    encoder->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    encoder->time_base = (AVRational){1, encoder->sample_rate};
    encoder->bit_rate = BIT_RATE;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    return check(track, ffmpeg.avcodec_open2(encoder, NULL, NULL)) &&
           check(track, ffmpeg.avcodec_parameters_from_context(track->parameters, encoder)) &&
           check(track, ffmpeg.swr_alloc_set_opts2(
                            &track->converter, &encoder->ch_layout, encoder->sample_fmt, encoder->sample_rate,
                            &encoder->ch_layout, AV_SAMPLE_FMT_FLT, encoder->sample_rate, 0, NULL)) &&
           check(track, ffmpeg.swr_init(track->converter));
}

// Opus has a header of its own, which says how much to leave out at the start.
static void state_priming(const AVCodecParameters *parameters, TrackSpan span) {
    const int pre_skip_offset = 10;
    uint16_t pre_skip = GUINT16_TO_LE(span.start - span.first);
    if (parameters->codec_id == AV_CODEC_ID_OPUS)
        memcpy(parameters->extradata + pre_skip_offset, &pre_skip, sizeof pre_skip);
}

Track *track_open(Sound *sound, const Format *format, FrameRange frames, Rational rate) {
    const AVCodec *codec = ffmpeg.avcodec_find_encoder_by_name(format->sound_encoder);
    if (!codec) {
        fail(STATUS_SYSTEM,
             "this FFmpeg lacks %s, for the sound of %s files; install a fuller one, or use --audio none",
             format->sound_encoder, format->extension);
        return NULL;
    }
    g_autoptr(Track) track = g_new(Track, 1);
    *track = (Track){.sound = sound,
                     .encoder = ffmpeg.avcodec_alloc_context3(codec),
                     .parameters = ffmpeg.avcodec_parameters_alloc(),
                     .block = ffmpeg.av_frame_alloc(),
                     .packet = ffmpeg.av_packet_alloc()};
    if (!open_encoder(track, codec)) return NULL;
    track->span = track_span(track->parameters, frames, rate);
    state_priming(track->parameters, track->span);
    // The encoder settles for a while first. Its packets are early by its own delay.
    const int settling_packets = 32;
    track->made = track->span.first - (int64_t)settling_packets * track->encoder->frame_size;
    track->fed = track->made + track->encoder->initial_padding;
    return g_steal_pointer(&track);
}

void track_free(Track *track) {
    if (!track) return;
    ffmpeg.av_packet_free(&track->packet);
    ffmpeg.av_frame_free(&track->block);
    ffmpeg.swr_free(&track->converter);
    ffmpeg.avcodec_parameters_free(&track->parameters);
    ffmpeg.avcodec_free_context(&track->encoder);
    g_free(track);
}

TrackSource track_source(Track *track) {
    return (TrackSource){
        .parameters = track ? track->parameters : NULL, .next = next_packet, .context = track};
}
