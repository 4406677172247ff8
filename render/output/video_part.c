#include "output/video_part.h"

#include "base/failure.h"
#include "output/checksum.h"
#include "output/container.h"

#include <inttypes.h>
#include <string.h>

enum { VIDEO_STREAM, SOUND_STREAM };

typedef struct {
    AVFormatContext *demuxer;
    AVPacket *packet;
    int64_t count, origin; // the packets read so far, and the first one's timestamp
} Reader;

static void reader_clear(Reader *reader) {
    ffmpeg.av_packet_free(&reader->packet);
    ffmpeg.avformat_close_input(&reader->demuxer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

// The demuxer is named, not guessed, so a file cannot be a playlist that opens others.
static bool reader_open(Reader *reader, const char *path, const Format *format) {
    g_autofree char *url = g_strconcat("file:", path, NULL);
    int result =
        ffmpeg.avformat_open_input(&reader->demuxer, url, ffmpeg.av_find_input_format(format->muxer), NULL);
    if (result < 0)
        return fail(STATUS_BAD_INPUT, "%s: cannot be read as a video (%s)", path, ffmpeg_reason(result));
    reader->packet = ffmpeg.av_packet_alloc();
    return reader->demuxer->nb_streams == 1 || reader->demuxer->nb_streams == 2 ||
           fail(STATUS_BAD_INPUT, "%s: not made by canyon-render", path);
}

// False at the end, or at damage.
static bool reader_next_of(const Reader *reader, int stream) {
    AVPacket *packet = reader->packet;
    do {
        ffmpeg.av_packet_unref(packet);
        if (ffmpeg.av_read_frame(reader->demuxer, packet) < 0 || packet->flags & AV_PKT_FLAG_CORRUPT)
            return false;
    } while (packet->stream_index != stream);
    return true;
}

// Reads a frame, and sets its pts to its index in the file.
static bool reader_next(Reader *reader, Rational rate) {
    AVPacket *packet = reader->packet;
    if (!reader_next_of(reader, VIDEO_STREAM) || packet->pts == AV_NOPTS_VALUE) return false;
    if (reader->count++ == 0) reader->origin = packet->pts;
    packet->pts = ffmpeg.av_rescale_q(packet->pts - reader->origin, reader->demuxer->streams[0]->time_base,
                                      frame_interval(rate));
    return true;
}

static const char *comment_of(const Reader *reader) {
    const AVDictionaryEntry *entry = ffmpeg.av_dict_get(reader->demuxer->metadata, "comment", NULL, 0);
    return entry ? entry->value : "";
}

// Sets the part's damage, if it has any. Every packet must have been read.
static bool find_damage(const Reader *reader, VideoPart *part) {
    const Stamp *stamp = &part->stamp;
    if (reader->count != stamp->frames.count) {
        part->damage = g_strdup_printf("it has %" PRId64 " of its %" PRId64 " frames", reader->count,
                                       stamp->frames.count);
        return true;
    }
    bool matches;
    if (!checksum_compare(part->path, comment_of(reader), &matches)) return false;
    if (!matches) part->damage = g_strdup("it does not match its checksum");
    return true;
}

static bool read_stamp(const Reader *reader, Stamp *stamp) {
    const char *comment = comment_of(reader);
    return stamp_find(comment, strlen(comment), stamp) &&
           ((stamp->rate.numerator > 0 && stamp->frames.count > 0 && stamp->whole.count > 0) ||
            fail(STATUS_BAD_INPUT, "it does not say which frames it holds"));
}

bool video_part_read_stamp(const char *path, const Format *format, Stamp *stamp) {
    if (!ffmpeg_load()) return false;
    g_auto(Reader) reader = {0};
    return reader_open(&reader, path, format) && read_stamp(&reader, stamp);
}

VideoPart *video_part_read(const char *path, const Format *format) {
    if (!ffmpeg_load()) return NULL;
    g_auto(Reader) reader = {0};
    if (!reader_open(&reader, path, format)) return NULL;
    g_autoptr(VideoPart) part = g_new0(VideoPart, 1);
    part->path = g_strdup(path);
    if (!read_stamp(&reader, &part->stamp)) {
        failure_prefix("%s", path);
        return NULL;
    }
    const AVCodecParameters *parameters = reader.demuxer->streams[0]->codecpar;
    part->codec_header = g_bytes_new(parameters->extradata, parameters->extradata_size);
    while (reader_next(&reader, part->stamp.rate))
        part->reorder = MAX(part->reorder, reader.count - 1 - reader.packet->pts);
    return find_damage(&reader, part) ? g_steal_pointer(&part) : NULL;
}

bool video_part_check_intact(const VideoPart *part) {
    return !part->damage || fail(STATUS_BAD_INPUT, "%s: damaged or edited: %s", part->path, part->damage);
}

void video_part_free(VideoPart *part) {
    if (!part) return;
    g_free(part->path);
    g_free(part->damage);
    stamp_clear(&part->stamp);
    g_bytes_unref(part->codec_header);
    g_free(part);
}

// The parts' tracks, one after another. Where they overlap, the earlier part's packets are taken.
typedef struct {
    const GPtrArray *parts;
    const Format *format;
    const AVCodecParameters *parameters;
    guint opened;
    Reader reader;
    int64_t position, wanted; // the first sample of the reader's next packet, and of the next to give
} JoinedTrack;

static const AVPacket *next_sound_packet(void *context) {
    JoinedTrack *track = context;
    for (;;) {
        if (track->opened > 0 && reader_next_of(&track->reader, SOUND_STREAM)) {
            bool is_next = track->position == track->wanted;
            track->position += track_packet_samples(track->parameters, track->reader.packet);
            if (!is_next) continue;
            track->wanted = track->position;
            return track->reader.packet;
        }
        const VideoPart *part = track->parts->pdata[MIN(track->opened, track->parts->len - 1)];
        if (track->opened++ == track->parts->len) {
            fail(STATUS_BAD_INPUT, "%s: the sound of the parts does not reach its end", part->path);
            return NULL;
        }
        reader_clear(&track->reader);
        if (!reader_open(&track->reader, part->path, track->format)) return NULL;
        track->position = track_span(track->parameters, part->stamp.frames, part->stamp.rate).first;
        if (track->opened == 1) track->wanted = track->position;
    }
}

// Decoding times are recomputed from the largest `reorder` of all the parts, which may differ in it.
static bool copy_frames(const VideoPart *part, const Format *format, Container *container, int64_t start,
                        int64_t reorder) {
    g_auto(Reader) reader = {0};
    if (!reader_open(&reader, part->path, format)) return false;
    while (reader_next(&reader, part->stamp.rate)) {
        reader.packet->pts += start;
        reader.packet->dts = start + reader.count - 1 - reorder;
        if (!container_write(container, reader.packet)) return false;
    }
    return reader.count == part->stamp.frames.count ||
           fail(STATUS_BAD_INPUT, "%s: changed while it was being joined", part->path);
}

bool video_parts_join(const GPtrArray *parts, const char *path, const Format *format, Sound *sound,
                      const Stamp *stamp) {
    const VideoPart *first = parts->pdata[0];
    int64_t reorder = 0;
    for (guint i = 0; i < parts->len; i++) {
        const VideoPart *part = parts->pdata[i];
        reorder = MAX(reorder, part->reorder);
        if (!g_bytes_equal(part->codec_header, first->codec_header))
            return fail(STATUS_BAD_INPUT, "%s: encoded by another FFmpeg than %s; render one of them again",
                        part->path, first->path);
    }
    g_auto(Reader) model = {0};
    if (!reader_open(&model, first->path, format)) return false;
    ffmpeg.avformat_find_stream_info(model.demuxer, NULL); // adds the tags that only the frames hold
    AVStream **streams = model.demuxer->streams;
    AVCodecParameters *video = streams[VIDEO_STREAM]->codecpar;
    if (ffmpeg.av_dict_get(streams[VIDEO_STREAM]->metadata, "alpha_mode", NULL, 0))
        video->format = AV_PIX_FMT_YUVA420P; // which has the muxer say so again

    g_autoptr(Track) encoded = sound ? track_open(sound, format, stamp->frames, stamp->rate) : NULL;
    if (sound && !encoded) return false;
    JoinedTrack joined = {.parts = parts, .format = format};
    if (model.demuxer->nb_streams > SOUND_STREAM) joined.parameters = streams[SOUND_STREAM]->codecpar;
    TrackSource track =
        sound ? track_source(encoded) : (TrackSource){joined.parameters, next_sound_packet, &joined};
    g_autoptr(Container) container = container_open(path, format, video, track, stamp);
    bool ok = container != NULL;
    for (guint i = 0; ok && i < parts->len; i++) {
        const VideoPart *part = parts->pdata[i];
        ok = copy_frames(part, format, container, part->stamp.frames.first - stamp->frames.first, reorder);
    }
    ok = ok && container_finish(container, CONTAINER_SYNC);
    reader_clear(&joined.reader);
    return ok;
}
