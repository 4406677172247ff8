#include "media/demuxer.h"

#include "base/failure.h"
#include "base/processors.h"
#include "base/size.h"
#include "base/text_file.h"

#include <isa-l/crc64.h>
#include <string.h>

enum { MOST_THREADS = 8 };
#define SLACK_SECONDS 0.25 // by which a whole file may be shorter than it says

bool demuxer_fail(const Demuxer *demuxer, int error) {
    return fail(STATUS_BAD_INPUT, "%s: damaged%s (%s)", demuxer->path,
                demuxer_holds_picture(demuxer) ? ", or a kind of picture that FFmpeg cannot read" : "",
                ffmpeg_reason(error));
}

// FFmpeg would draw a text file as a terminal shows it.
static bool is_text(const AVStream *stream) {
    enum AVCodecID codec = stream->codecpar->codec_id;
    return codec == AV_CODEC_ID_ANSI || codec == AV_CODEC_ID_BINTEXT;
}

AVStream *demuxer_find_stream(const Demuxer *demuxer, enum AVMediaType type) {
    for (unsigned i = 0; i < demuxer->context->nb_streams; i++) {
        AVStream *stream = demuxer->context->streams[i];
        bool is_cover = stream->disposition & AV_DISPOSITION_ATTACHED_PIC;
        if (stream->codecpar->codec_type == type && !is_cover && !is_text(stream)) return stream;
    }
    return NULL;
}

// We open the one file, and allow no protocol for any that a playlist in it names. Of its name, FFmpeg learns only
// the extension, since it would read more as a pattern or an address.
static int open_context(Demuxer *demuxer) {
    g_autofree char *url = g_strconcat("file:", demuxer->path, NULL);
    int result = ffmpeg.avio_open(&demuxer->file, url, AVIO_FLAG_READ);
    if (result < 0) return result;
    const char *dot = strrchr(demuxer->path, '.');
    g_autofree char *name = g_strdup_printf("media.%s", dot ? dot + 1 : "");
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
    demuxer->context = ffmpeg.avformat_alloc_context();
    demuxer->context->pb = demuxer->file;
    ffmpeg.av_opt_set(demuxer->context, "protocol_whitelist", "none", 0);
    result = ffmpeg.avformat_open_input(&demuxer->context, name, NULL, NULL);
    return result < 0 ? result : ffmpeg.avformat_find_stream_info(demuxer->context, NULL);
}

static bool open_stream(Demuxer *demuxer, enum AVMediaType type) {
    const char *wanted = type == AVMEDIA_TYPE_AUDIO ? "sound" : "picture, video or sound";
    int result = open_context(demuxer);
    if (result < 0)
        return fail(STATUS_BAD_INPUT, "%s: holds no %s that can be read (%s)", demuxer->path, wanted,
                    ffmpeg_reason(result));
    if (type != AVMEDIA_TYPE_AUDIO) demuxer->stream = demuxer_find_stream(demuxer, AVMEDIA_TYPE_VIDEO);
    if (type != AVMEDIA_TYPE_VIDEO && !demuxer->stream)
        demuxer->stream = demuxer_find_stream(demuxer, AVMEDIA_TYPE_AUDIO);
    return demuxer->stream || fail(STATUS_BAD_INPUT, "%s: holds no %s", demuxer->path, wanted);
}

// A program that cannot go back to write the length leaves zero there, or about the largest number.
static bool is_piped_wav(GMappedFile *file) {
    const uint8_t *bytes = (const uint8_t *)g_mapped_file_get_contents(file);
    if (g_mapped_file_get_length(file) < 8 || memcmp(bytes, "RIFF", 4) != 0) return false;
    return bytes[7] >= 0x7f || memcmp(bytes + 4, (uint8_t[4]){0}, 4) == 0;
}

Demuxer *demuxer_open(const char *path, enum AVMediaType type) {
    g_autoptr(GMappedFile) regular = file_map(path);
    if (!regular || !ffmpeg_load()) return NULL;
    g_autoptr(Demuxer) demuxer = g_new(Demuxer, 1);
    *demuxer = (Demuxer){
        .path = g_strdup(path), .packet = ffmpeg.av_packet_alloc(), .is_unbounded = is_piped_wav(regular)};
    return open_stream(demuxer, type) ? g_steal_pointer(&demuxer) : NULL;
}

void demuxer_free(Demuxer *demuxer) {
    if (!demuxer) return;
    ffmpeg.av_packet_free(&demuxer->packet);
    ffmpeg.avformat_close_input(&demuxer->context);
    ffmpeg.avio_closep(&demuxer->file);
    g_free(demuxer->path);
    g_free(demuxer);
}

bool demuxer_holds_picture(const Demuxer *demuxer) {
    const char *container = demuxer->context->iformat->name;
    return g_str_has_suffix(container, "_pipe") || strcmp(container, "image2") == 0;
}

bool demuxer_rewind(Demuxer **demuxer) {
    Demuxer *fresh = demuxer_open((*demuxer)->path, (*demuxer)->stream->codecpar->codec_type);
    if (!fresh) return false;
    demuxer_free(*demuxer);
    *demuxer = fresh;
    return true;
}

static int read_any(const Demuxer *demuxer) {
    ffmpeg.av_packet_unref(demuxer->packet);
    return ffmpeg.av_read_frame(demuxer->context, demuxer->packet);
}

// To a decoder, an empty packet would mean the end.
static bool take_if_ours(Demuxer *demuxer) {
    bool is_ours = demuxer->packet->stream_index == demuxer->stream->index && demuxer->packet->size > 0;
    demuxer->count += is_ours;
    return is_ours;
}

bool demuxer_next(Demuxer *demuxer) {
    while (read_any(demuxer) >= 0)
        if (take_if_ours(demuxer)) return true;
    return false;
}

// How far the packets of all streams reach, in seconds.
typedef struct {
    double end, longest_step;
} Reach;

static void extend(Reach *reach, const Demuxer *demuxer) {
    const AVPacket *packet = demuxer->packet;
    int64_t start = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
    if (start == AV_NOPTS_VALUE) return;
    double end = ((double)start + (double)packet->duration) *
                 av_q2d(demuxer->context->streams[packet->stream_index]->time_base);
    if (reach->end > 0) reach->longest_step = MAX(reach->longest_step, end - reach->end);
    reach->end = MAX(reach->end, end);
}

static bool check_length(const Demuxer *demuxer, Reach reach) {
    const AVFormatContext *context = demuxer->context;
    if (demuxer->count == 0)
        return fail(STATUS_BAD_INPUT, "%s: cut short: it is only a header", demuxer->path);
    double stated = (double)context->duration / AV_TIME_BASE;
    if (context->duration_estimation_method != AVFMT_DURATION_FROM_STREAM || reach.end == 0) return true;
    return reach.end + MAX(SLACK_SECONDS, reach.longest_step) >= stated ||
           fail(STATUS_BAD_INPUT, "%s: cut short: it ends after %.2f of its %.2f seconds", demuxer->path,
                reach.end, stated);
}

// A CRC stands for the bytes, since SHA-256 would take seconds over a long clip.
bool demuxer_survey(Demuxer **surveyed, GChecksum *sum, PacketVisitor *visit, void *context) {
    Demuxer *demuxer = *surveyed;
    const AVPacket *packet = demuxer->packet;
    Reach reach = {0};
    uint64_t crc = 0;
    for (int result; (result = read_any(demuxer)) != AVERROR_EOF;) {
        if (result < 0) return demuxer_fail(demuxer, result);
        extend(&reach, demuxer);
        if (!take_if_ours(demuxer)) continue;
        if (packet->flags & AV_PKT_FLAG_CORRUPT && !demuxer->is_unbounded)
            return fail(STATUS_BAD_INPUT, "%s: damaged or cut short at %.2f s", demuxer->path, reach.end);
        crc = crc64_ecma_refl(crc, packet->data, packet->size);
        visit(context, demuxer);
    }
    crc = GUINT64_TO_LE(crc);
    g_checksum_update(sum, (const guchar *)&crc, sizeof crc);
    return check_length(demuxer, reach) && demuxer_rewind(surveyed);
}

// WebM keeps alpha beside the frames, where only libvpx looks.
static const AVCodec *find_decoder(const AVStream *stream) {
    enum AVCodecID codec = stream->codecpar->codec_id;
    const AVCodec *with_alpha = NULL;
    if (ffmpeg.av_dict_get(stream->metadata, "alpha_mode", NULL, 0) &&
        (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9))
        with_alpha = ffmpeg.avcodec_find_decoder_by_name(codec == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
    return with_alpha ? with_alpha : ffmpeg.avcodec_find_decoder(codec);
}

AVCodecContext *demuxer_open_decoder(const Demuxer *demuxer) {
    const AVCodec *codec = find_decoder(demuxer->stream);
    if (!codec) {
        fail(STATUS_BAD_INPUT, "%s: this FFmpeg has no decoder for it", demuxer->path);
        return NULL;
    }
    AVCodecContext *decoder = ffmpeg.avcodec_alloc_context3(codec);
    int result = ffmpeg.avcodec_parameters_to_context(decoder, demuxer->stream->codecpar);
    int processors = processor_count();
    decoder->thread_count = codec->type == AVMEDIA_TYPE_VIDEO && !demuxer_holds_picture(demuxer)
                                ? MIN(processors, MOST_THREADS)
                                : 1;
    decoder->pkt_timebase = demuxer->stream->time_base;
    decoder->max_pixels = (int64_t)LARGEST_SIDE * LARGEST_SIDE;
    decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    decoder->err_recognition = demuxer_holds_picture(demuxer)
                                   ? 0
                                   : AV_EF_CRCCHECK | AV_EF_EXPLODE; // a TIFF's unknown tags are no damage
    if (result >= 0) result = ffmpeg.avcodec_open2(decoder, NULL, NULL);
    if (result >= 0) return decoder;
    demuxer_fail(demuxer, result);
    ffmpeg.avcodec_free_context(&decoder);
    return NULL;
}
