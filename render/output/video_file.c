#include "output/video_file.h"

#include "base/failure.h"
#include "output/container.h"
#include "output/encoder.h"
#include "output/palette.h"
#include "output/spool.h"
#include "output/yuv.h"

#include <string.h>

struct VideoFile {
    char *path;
    const Format *format;
    AVCodecContext *encoder;
    Container *container;
    Track *track;     // NULL for none
    AVFrame *picture; // a frame in the encoder's own pixels
    AVPacket *packet;
    int64_t encoded;
    struct SwsContext *converter; // NULL if yuv.h or palette.h does the conversion
    // A GIF's palette depends on every frame, so the frames wait on disk until the last has come.
    Palette *palette;
    Spool *spool;
};

static bool check(const VideoFile *video, int result) {
    return result >= 0 ||
           fail(STATUS_SYSTEM, "%s failed to encode: %s", video->encoder->codec->name, ffmpeg_reason(result));
}

PixelFormat video_file_pixels(const VideoFile *video) {
    return ffmpeg.av_pix_fmt_desc_get(video->encoder->pix_fmt)->comp[0].depth > 8 ? PIXELS_16 : PIXELS_8;
}

static bool allocate_picture(VideoFile *video) {
    const AVCodecContext *encoder = video->encoder;
    AVFrame *picture = video->picture = ffmpeg.av_frame_alloc();
    picture->width = encoder->width;
    picture->height = encoder->height;
    picture->format = encoder->pix_fmt;
    picture->quality = encoder->global_quality;
    picture->sample_aspect_ratio = encoder->sample_aspect_ratio;
    picture->color_primaries = encoder->color_primaries;
    picture->color_trc = encoder->color_trc;
    picture->colorspace = encoder->colorspace;
    picture->color_range = encoder->color_range;
    picture->chroma_location = encoder->chroma_sample_location;
    return check(video, ffmpeg.av_frame_get_buffer(picture, 0));
}

static bool start_converter(VideoFile *video, const char *path, Size size) {
    const AVCodecContext *encoder = video->encoder;
    if ((encoder->pix_fmt == AV_PIX_FMT_YUV420P || encoder->pix_fmt == AV_PIX_FMT_YUV422P10) &&
        encoder->colorspace == AVCOL_SPC_BT709)
        return true;
    if (encoder->pix_fmt == AV_PIX_FMT_PAL8) {
        video->palette = palette_new();
        return (video->spool = spool_new(path, size)) != NULL;
    }
    video->converter = ffmpeg.sws_getContext(
        size.width, size.height, video_file_pixels(video) == PIXELS_16 ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA,
        size.width, size.height, encoder->pix_fmt, SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL,
        NULL, NULL);
    if (!video->converter)
        return fail(STATUS_BAD_INPUT, "--codec: %s takes no pixels that we can make", encoder->codec->name);
    const int unchanged = 1 << 16; // contrast and saturation
    const int *matrix = ffmpeg.sws_getCoefficients(encoder->colorspace);
    ffmpeg.sws_setColorspaceDetails(video->converter, matrix, true, matrix,
                                    encoder->color_range == AVCOL_RANGE_JPEG, 0, unchanged, unchanged);
    return true;
}

bool video_file_restamp(VideoFile *video, const Stamp *stamp) {
    g_clear_pointer(&video->container, container_free);
    AVCodecParameters *parameters = ffmpeg.avcodec_parameters_alloc();
    if (check(video, ffmpeg.avcodec_parameters_from_context(parameters, video->encoder)))
        video->container =
            container_open(video->path, video->format, parameters, track_source(video->track), stamp);
    ffmpeg.avcodec_parameters_free(&parameters);
    return video->container != NULL;
}

VideoFile *video_file_open(const char *path, const Encoding *encoding, const Stamp *stamp) {
    AVCodecContext *encoder = encoder_open(encoding);
    if (!encoder) return NULL;
    g_autoptr(VideoFile) video = g_new(VideoFile, 1);
    *video = (VideoFile){.path = g_strdup(path),
                         .format = encoding->format,
                         .encoder = encoder,
                         .packet = ffmpeg.av_packet_alloc()};
    if (encoding->sound &&
        !(video->track = track_open(encoding->sound, encoding->format, stamp->frames, stamp->rate)))
        return NULL;
    bool ok = allocate_picture(video) && start_converter(video, path, encoding->size) &&
              video_file_restamp(video, stamp);
    return ok ? g_steal_pointer(&video) : NULL;
}

// A NULL picture asks for all that the encoder still holds.
static bool encode(VideoFile *video, const AVFrame *picture) {
    int result = ffmpeg.avcodec_send_frame(video->encoder, picture);
    while (result >= 0 && (result = ffmpeg.avcodec_receive_packet(video->encoder, video->packet)) >= 0)
        if (!container_write(video->container, video->packet)) return false;
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF || check(video, result);
}

static bool convert_and_encode(void *context, const Frame *frame) {
    VideoFile *video = context;
    AVFrame *picture = video->picture;
    if (!check(video, ffmpeg.av_frame_make_writable(picture))) return false;
    if (video->converter)
        ffmpeg.sws_scale(video->converter, (const uint8_t *[4]){frame_row(frame, 0)},
                         (int[4]){(int)frame->stride}, 0, frame->size.height, picture->data,
                         picture->linesize);
    else if (video->palette)
        palette_apply(video->palette, frame, picture->data[0], picture->linesize[0],
                      (uint32_t *)picture->data[1]);
    else if (frame->format == PIXELS_16)
        yuv422p10_convert(frame, picture->data, picture->linesize);
    else
        yuv420_convert(frame, picture->data, picture->linesize);
    picture->pts = video->encoded++;
    return encode(video, picture);
}

bool video_file_write(VideoFile *video, const Frame *frame) {
    if (!video->palette) return convert_and_encode(video, frame);
    palette_count(video->palette, frame);
    return spool_put(video->spool, frame);
}

bool video_file_finish(VideoFile *video) {
    if (video->palette) {
        palette_fit(video->palette);
        if (!spool_replay(video->spool, convert_and_encode, video)) return false;
    }
    return encode(video, NULL) && container_finish(video->container, CONTAINER_NO_SYNC);
}

// SVT-AV1 hangs if it is closed before it has been drained, or drained before it has had a frame.
static void drain_before_closing(const VideoFile *video) {
    if (strcmp(video->encoder->codec->name, "libsvtav1") != 0) return;
    if (video->encoded == 0) ffmpeg.avcodec_send_frame(video->encoder, video->picture);
    int result = ffmpeg.avcodec_send_frame(video->encoder, NULL);
    while (result >= 0) result = ffmpeg.avcodec_receive_packet(video->encoder, video->packet);
}

void video_file_free(VideoFile *video) {
    if (!video) return;
    drain_before_closing(video);
    container_free(video->container);
    track_free(video->track);
    spool_free(video->spool);
    palette_free(video->palette);
    ffmpeg.sws_freeContext(video->converter);
    ffmpeg.av_packet_free(&video->packet);
    ffmpeg.av_frame_free(&video->picture);
    ffmpeg.avcodec_free_context(&video->encoder);
    g_free(video->path);
    g_free(video);
}
