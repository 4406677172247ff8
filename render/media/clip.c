#include "media/clip.h"

#include "base/failure.h"
#include "media/demuxer.h"
#include "media/pixels.h"
#include "media/timeline.h"

struct Clip {
    Demuxer *demuxer;
    Timeline *timeline;
    AVCodecContext *decoder;
    PixelConverter converter;
    // A frame is on screen until the next one's time, so one more is always decoded. Either may be empty.
    AVFrame *shown, *next;
    KeyFrame start;  // where the decoder was last started
    int64_t decoded; // frames, since then
    bool has_bad_block;
};

static bool is_empty(const AVFrame *frame) { return !frame->buf[0]; }

static void note_packet(void *timeline, const Demuxer *demuxer) {
    timeline_add(timeline, demuxer->packet, demuxer->count - 1);
}

// Leaves `next` empty at the end.
static bool decode_next(Clip *clip) {
    int result;
    while ((result = ffmpeg.avcodec_receive_frame(clip->decoder, clip->next)) == AVERROR(EAGAIN)) {
        const AVPacket *packet = demuxer_next(clip->demuxer) ? clip->demuxer->packet : NULL;
        // Frames that follow a key frame but are shown before it may lean on what came earlier.
        if (packet && clip->timeline->has_timestamps && packet->pts < clip->start.timestamp) continue;
        if ((result = ffmpeg.avcodec_send_packet(clip->decoder, packet)) < 0) break;
    }
    if (result == AVERROR_EOF) return true;
    if (result >= 0 && (clip->next->decode_error_flags || clip->has_bad_block)) result = AVERROR_INVALIDDATA;
    if (result < 0) return demuxer_fail(clip->demuxer, result);
    if (!clip->timeline->has_timestamps)
        clip->next->pts = timeline_timestamp_of(clip->timeline, clip->decoded);
    clip->decoded++;
    return true;
}

static bool start_at(Clip *clip, KeyFrame key) {
    if (clip->demuxer->count > key.packet && !demuxer_rewind(&clip->demuxer)) return false;
    while (clip->demuxer->count < key.packet && demuxer_next(clip->demuxer)) continue;
    ffmpeg.avcodec_flush_buffers(clip->decoder);
    ffmpeg.av_frame_unref(clip->shown);
    clip->start = key;
    clip->decoded = 0;
    return decode_next(clip);
}

bool clip_seek(Clip *clip, Rational time, int64_t *identity) {
    int64_t latest = timeline_latest_shown(clip->timeline, time);
    KeyFrame key = timeline_key_before(clip->timeline, latest);
    bool is_on_the_way =
        !is_empty(clip->shown) && clip->shown->pts <= latest && key.packet <= clip->demuxer->count;
    if (!is_on_the_way && !start_at(clip, key)) return false;
    while (!is_empty(clip->next) && (is_empty(clip->shown) || clip->next->pts <= latest)) {
        ffmpeg.av_frame_unref(clip->shown);
        ffmpeg.av_frame_move_ref(clip->shown, clip->next);
        if (!decode_next(clip)) return false;
    }
    *identity = clip->shown->pts;
    return !is_empty(clip->shown) || demuxer_fail(clip->demuxer, AVERROR_INVALIDDATA);
}

Frame *clip_frame(Clip *clip) {
    Frame *frame = pixels_convert(&clip->converter, clip->shown, clip->demuxer->stream);
    if (!frame) failure_prefix("%s", clip->demuxer->path);
    return frame;
}

Rational clip_duration(const Clip *clip) {
    return clip->timeline->count > 1 ? clip->timeline->duration : rational(0, 1);
}

// FFmpeg's EXR decoder takes no notice when a block fails, and leaves its rows unset. So we run its blocks.
static int decode_blocks(AVCodecContext *decoder, int (*decode)(AVCodecContext *, void *, int, int),
                         void *context, int *results G_GNUC_UNUSED, int count) {
    Clip *clip = decoder->opaque;
    for (int block = 0; block < count; block++) clip->has_bad_block |= decode(decoder, context, block, 0) < 0;
    return 0;
}

Clip *clip_open(const char *path, GChecksum *sum) {
    Demuxer *demuxer = demuxer_open(path, AVMEDIA_TYPE_VIDEO);
    if (!demuxer) return NULL;
    g_autoptr(Clip) clip = g_new(Clip, 1);
    *clip = (Clip){.demuxer = demuxer,
                   .timeline = timeline_new(),
                   .shown = ffmpeg.av_frame_alloc(),
                   .next = ffmpeg.av_frame_alloc()};
    if (!demuxer_survey(&clip->demuxer, sum, note_packet, clip->timeline)) return NULL;
    AVStream *stream = clip->demuxer->stream;
    timeline_finish(clip->timeline, stream, ffmpeg.av_guess_frame_rate(clip->demuxer->context, stream, NULL),
                    sum);
    pixels_hash_tags(stream, sum);
    if (!(clip->decoder = demuxer_open_decoder(clip->demuxer))) return NULL;
    clip->decoder->opaque = clip;
    if (clip->decoder->codec_id == AV_CODEC_ID_EXR) clip->decoder->execute2 = decode_blocks;
    return g_steal_pointer(&clip);
}

void clip_free(Clip *clip) {
    if (!clip) return;
    ffmpeg.av_frame_free(&clip->shown);
    ffmpeg.av_frame_free(&clip->next);
    ffmpeg.avcodec_free_context(&clip->decoder);
    pixel_converter_clear(&clip->converter);
    timeline_free(clip->timeline);
    demuxer_free(clip->demuxer);
    g_free(clip);
}
