#include "output/container.h"

#include "base/failure.h"
#include "output/atomic_file.h"
#include "output/checksum.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct Container {
    AtomicFile *file;
    AVFormatContext *muxer;
    AVRational interval;
    bool has_checksum; // a GIF has no comment to keep one in
    TrackSource track;
    AVStream *sound; // NULL if there is none
    TrackSpan span;
    int64_t next_sample, origin; // the second is the sample whose timestamp is 0
};

static bool check(const Container *container, int result) {
    const int largest_errno = 4095; // FFmpeg's own error codes are far larger
    if (result >= 0) return true;
    if (result != AVERROR(EINVAL) && AVUNERROR(result) <= largest_errno)
        return fail_to_write(container->file->path, AVUNERROR(result));
    return fail(STATUS_SYSTEM, "cannot write %s: %s", container->file->path, ffmpeg_reason(result));
}

static bool add_video(Container *container, const AVCodecParameters *parameters) {
    AVStream *stream = ffmpeg.avformat_new_stream(container->muxer, NULL);
    if (!stream) return check(container, AVERROR(ENOMEM));
    stream->time_base = container->interval;
    stream->avg_frame_rate = av_inv_q(container->interval);
    stream->sample_aspect_ratio = (AVRational){1, 1};
    if (!check(container, ffmpeg.avcodec_parameters_copy(stream->codecpar, parameters))) return false;
    stream->codecpar->color_trc =
        AVCOL_TRC_IEC61966_2_1; // a container can say so, though ProRes frames cannot
    return true;
}

static bool add_sound(Container *container, const Stamp *stamp) {
    const AVCodecParameters *parameters = container->track.parameters;
    if (!(container->sound = ffmpeg.avformat_new_stream(container->muxer, NULL)))
        return check(container, AVERROR(ENOMEM));
    container->sound->time_base = (AVRational){1, parameters->sample_rate};
    container->span = track_span(parameters, stamp->frames, stamp->rate);
    container->next_sample = container->span.first;
    // Matroska's timestamps count the priming. FFmpeg adds it only from its release 6 on.
    bool counts_priming =
        LIBAVFORMAT_VERSION_MAJOR < 60 && strcmp(container->muxer->oformat->name, "webm") == 0;
    container->origin = counts_priming ? container->span.first : container->span.start;
    if (!check(container, ffmpeg.avcodec_parameters_copy(container->sound->codecpar, parameters)))
        return false;
    container->sound->codecpar->initial_padding = (int)(container->span.start - container->span.first);
    return true;
}

// The last packet may reach past the end. MP4 learns that from its duration, and Matroska from a note beside it.
static bool write_sound_packet(Container *container, const AVPacket *source) {
    const AVCodecParameters *parameters = container->track.parameters;
    int64_t samples = track_packet_samples(parameters, source);
    int64_t unheard = MAX(container->next_sample + samples - container->span.end, 0);
    AVPacket packet = {.data = source->data,
                       .size = source->size,
                       .stream_index = container->sound->index,
                       .flags = AV_PKT_FLAG_KEY,
                       .pts = container->next_sample - container->origin,
                       .dts = container->next_sample - container->origin,
                       .duration = samples - unheard};
    uint32_t *skips =
        unheard ? (uint32_t *)ffmpeg.av_packet_new_side_data(&packet, AV_PKT_DATA_SKIP_SAMPLES, 10) : NULL;
    if (skips) skips[1] = GUINT32_TO_LE(unheard);
    container->next_sample += samples;
    ffmpeg.av_packet_rescale_ts(&packet, (AVRational){1, parameters->sample_rate},
                                container->sound->time_base);
    int result = ffmpeg.av_write_frame(container->muxer, &packet);
    ffmpeg.av_packet_free_side_data(&packet);
    return check(container, result);
}

static bool write_sound_until(Container *container, int64_t sample) {
    while (container->sound && container->next_sample < MIN(sample, container->span.end)) {
        const AVPacket *packet = container->track.next(container->track.context);
        if (!packet || !write_sound_packet(container, packet)) return false;
    }
    return true;
}

// A frame's duration in ticks. Its start and end are rounded, not its length, so errors do not add up.
static int64_t ticks_of(const Container *container, int64_t frame, AVRational tick) {
    return ffmpeg.av_rescale_q(frame + 1, container->interval, tick) -
           ffmpeg.av_rescale_q(frame, container->interval, tick);
}

static bool write_header(Container *container, const Format *format, const Stamp *stamp) {
    AVFormatContext *muxer = container->muxer;
    g_autofree char *comment = stamp_text(stamp);
    ffmpeg.av_dict_set(&muxer->metadata, "comment", comment, 0);
    muxer->flags |= AVFMT_FLAG_BITEXACT; // no date and no random identifiers

    // A muxer ignores the settings that are meant for others.
    AVDictionary *settings = NULL;
    ffmpeg.av_dict_set(&settings, "movflags", "+faststart+write_colr", 0);
    ffmpeg.av_dict_set(&settings, "write_crc32", "0", 0); // filling in our checksum would falsify Matroska's
    ffmpeg.av_dict_set(&settings, "rf64", "auto", 0);
    const AVRational gif_tick = {1, 100};
    ffmpeg.av_dict_set_int(&settings, "final_delay", ticks_of(container, stamp->frames.count - 1, gif_tick),
                           0);
    int result = ffmpeg.avformat_write_header(muxer, &settings);
    ffmpeg.av_dict_free(&settings);
    if (result >= 0 || muxer->pb->error < 0) return check(container, result);
    return fail(STATUS_BAD_INPUT, "%s: a %s file cannot hold this %s video (%s)", container->file->path,
                format->extension, ffmpeg.avcodec_descriptor_get(muxer->streams[0]->codecpar->codec_id)->name,
                ffmpeg_reason(result));
}

Container *container_open(const char *path, const Format *format, const AVCodecParameters *video,
                          TrackSource track, const Stamp *stamp) {
    g_autoptr(Container) container = g_new0(Container, 1);
    container->interval = frame_interval(stamp->rate);
    container->track = track;
    container->has_checksum = format_can(format, FORMAT_JOINS);
    if (!(container->file = atomic_file_open(path))) return NULL;
    g_autofree char *url =
        g_strconcat("file:", container->file->temporary, NULL); // a name is never a protocol
    bool ok = check(container,
                    ffmpeg.avformat_alloc_output_context2(&container->muxer, NULL, format->muxer, url)) &&
              check(container, ffmpeg.avio_open(&container->muxer->pb, url, AVIO_FLAG_WRITE)) &&
              (!video || add_video(container, video)) && (!track.parameters || add_sound(container, stamp)) &&
              write_header(container, format, stamp);
    return ok ? g_steal_pointer(&container) : NULL;
}

bool container_write(Container *container, AVPacket *packet) {
    AVRational tick = container->muxer->streams[0]->time_base;
    if (container->sound) {
        AVRational sample = {1, container->track.parameters->sample_rate};
        int64_t due = ffmpeg.av_rescale_q(packet->dts, container->interval, sample);
        if (!write_sound_until(container, container->span.start + due + 1)) return false;
    }
    packet->stream_index = 0;
    int64_t duration = ticks_of(container, packet->pts, tick);
    ffmpeg.av_packet_rescale_ts(packet, container->interval, tick);
    packet->duration = duration;
    int result = ffmpeg.av_write_frame(container->muxer, packet);
    ffmpeg.av_packet_unref(packet);
    return check(container, result);
}

bool container_finish(Container *container, ContainerSync sync) {
    if (!write_sound_until(container, INT64_MAX)) return false;
    if (!check(container, ffmpeg.av_write_trailer(container->muxer))) return false;
    if (!check(container, ffmpeg.avio_closep(&container->muxer->pb))) return false;
    AtomicFile *file = container->file;
    int descriptor = fileno(file->stream);
    if (container->has_checksum && !checksum_fill_in(descriptor)) return fail_to_write(file->path, errno);
    // EINVAL comes from a file system that cannot sync.
    if (sync == CONTAINER_SYNC && fsync(descriptor) != 0 && errno != EINVAL)
        return fail_to_write(file->path, errno);
    return atomic_file_commit(file);
}

void container_free(Container *container) {
    if (!container) return;
    if (container->muxer) ffmpeg.avio_closep(&container->muxer->pb);
    ffmpeg.avformat_free_context(container->muxer);
    atomic_file_free(container->file);
    g_free(container);
}
