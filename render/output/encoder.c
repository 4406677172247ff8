#include "output/encoder.h"

#include "base/failure.h"
#include "base/memory.h"
#include "base/processors.h"
#include "base/words.h"
#include "output/container.h"
#include "output/yuv.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

// Each thread holds frames of its own, so without a limit memory would grow with the number of cores.
enum { MOST_THREADS = 8 };

typedef enum { SCALE_NONE, SCALE_CRF, SCALE_QSCALE } QualityScale;

typedef struct {
    const char *encoder;
    enum AVPixelFormat pixels; // AV_PIX_FMT_NONE to choose among those that it takes
    int bytes_per_pixel;       // roughly all the memory that it needs
    QualityScale scale;        // what --quality sets
    int worst, usual, best;    // its value at --quality 0, by default, and at 100
    const char *settings;
} Tuning;

// x264's quickest search, with CABAC and deblocking turned back on. At crf 22 it matches the quality of x264's
// defaults in a sixth of the time, in a file two to four times the size.
#define QUICK_X264 "preset=ultrafast x264-params=cabac=1:deblock=1:stitchable=1"

// clang-format off
static const Tuning tunings[] = {
    {"libx264",    AV_PIX_FMT_YUV420P,   150, SCALE_CRF,    40, 22, 4, QUICK_X264},
    {"libx264rgb", AV_PIX_FMT_BGR0,      300, SCALE_CRF,    40, 22, 4, QUICK_X264},
    {"libx265",    AV_PIX_FMT_YUV420P,   300, SCALE_CRF,    42, 20, 4, "preset=fast x265-params=log-level=none:pools=8:info=0"},
    {"libvpx-vp9", AV_PIX_FMT_YUV420P,   250, SCALE_CRF,    63, 24, 4, "b=0 deadline=good cpu-used=5 row-mt=1"},
    {"libvpx",     AV_PIX_FMT_YUV420P,   150, SCALE_CRF,    63, 10, 4, "b=100M deadline=good cpu-used=2"},
    {"libaom-av1", AV_PIX_FMT_YUV420P,   500, SCALE_CRF,    63, 24, 4, "b=0 cpu-used=6 row-mt=1"},
    {"libsvtav1",  AV_PIX_FMT_YUV420P,   900, SCALE_CRF,    63, 24, 4, "preset=8"},
    {"prores_ks",  AV_PIX_FMT_YUV422P10,  20, SCALE_QSCALE, 32,  4, 1, "profile=hq vendor=apl0"},
    {"dnxhd",      AV_PIX_FMT_YUV422P10,  50, SCALE_NONE,    0,  0, 0, "profile=dnxhr_hqx"},
    {"ffv1",       AV_PIX_FMT_0RGB32,    170, SCALE_NONE,    0,  0, 0, "g=1"},
    {"gif",        AV_PIX_FMT_PAL8,       20, SCALE_NONE,    0,  0, 0, ""},
};
static const Tuning tunings_with_alpha[] = {
    {"libvpx-vp9", AV_PIX_FMT_YUVA420P,  400, SCALE_CRF,    63, 24, 4, "b=0 deadline=good cpu-used=5 row-mt=1"},
    {"libvpx",     AV_PIX_FMT_YUVA420P,  250, SCALE_CRF,    63, 10, 4, "b=100M deadline=good cpu-used=2 auto-alt-ref=0"},
    {"prores_ks",  AV_PIX_FMT_YUVA444P10, 40, SCALE_QSCALE, 32,  4, 1, "profile=4444 vendor=apl0"},
    {"ffv1",       AV_PIX_FMT_RGB32,     170, SCALE_NONE,    0,  0, 0, "g=1"},
};
static const Tuning other_lossy =
    {NULL,         AV_PIX_FMT_NONE,      150, SCALE_QSCALE, 31,  3, 1, ""};
static const Tuning other_lossless =
    {NULL,         AV_PIX_FMT_NONE,      150, SCALE_NONE,    0,  0, 0, ""};
// clang-format on

static const Tuning *tuning_for(const AVCodec *codec, bool has_alpha) {
    for (size_t i = 0; has_alpha && i < G_N_ELEMENTS(tunings_with_alpha); i++)
        if (strcmp(codec->name, tunings_with_alpha[i].encoder) == 0) return &tunings_with_alpha[i];
    for (size_t i = 0; i < G_N_ELEMENTS(tunings); i++)
        if (strcmp(codec->name, tunings[i].encoder) == 0) return &tunings[i];
    return ffmpeg.avcodec_descriptor_get(codec->id)->props & AV_CODEC_PROP_LOSSY ? &other_lossy
                                                                                 : &other_lossless;
}

static const AVCodec *find_codec(const Encoding *encoding) {
    const char *name = encoding->codec ? encoding->codec : encoding->format->encoder;
    const AVCodec *codec = ffmpeg.avcodec_find_encoder_by_name(name);
    if (codec && codec->type == AVMEDIA_TYPE_VIDEO) return codec;
    if (!encoding->codec) {
        fail(STATUS_SYSTEM,
             "this FFmpeg lacks %s, the encoder of %s files; install a fuller one, or use --codec", name,
             encoding->format->extension);
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (void *cursor = NULL; (codec = ffmpeg.av_codec_iterate(&cursor));)
        if (ffmpeg.av_codec_is_encoder(codec) && codec->type == AVMEDIA_TYPE_VIDEO)
            g_ptr_array_add(names, (char *)codec->name);
    fail_unknown("encoder", name, names);
    return NULL;
}

// Ended by AV_PIX_FMT_NONE; NULL if it takes any.
static const enum AVPixelFormat *pixels_taken_by(const AVCodec *codec) {
#if FFMPEG_LISTS_CONFIGS
    const void *list = NULL;
    ffmpeg.avcodec_get_supported_config(NULL, codec, AV_CODEC_CONFIG_PIX_FORMAT, 0, &list, NULL);
    return list;
#else
    return codec->pix_fmts;
#endif
}

// A lossy encoder gets 4:2:0 if it can, which every player shows. Any other gets what loses least.
static enum AVPixelFormat choose_pixels(const AVCodec *codec, const Tuning *tuning, bool has_alpha) {
    if (tuning->pixels != AV_PIX_FMT_NONE) return tuning->pixels;
    const enum AVPixelFormat *taken = pixels_taken_by(codec);
    enum AVPixelFormat ours = has_alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    if (!taken) return ours;
    for (int i = 0; !has_alpha && tuning->scale != SCALE_NONE && taken[i] != AV_PIX_FMT_NONE; i++)
        if (taken[i] == AV_PIX_FMT_YUV420P || taken[i] == AV_PIX_FMT_YUVJ420P) return taken[i];
    return ffmpeg.avcodec_find_best_pix_fmt_of_list(taken, ours, has_alpha, NULL);
}

static bool check_encoding(const Encoding *encoding, const AVCodec *codec, const Tuning *tuning) {
    if (encoding->quality >= 0 && tuning->scale == SCALE_NONE)
        return fail(STATUS_BAD_INPUT, "--quality: %s has no quality to choose", codec->name);
    Size size = encoding->size;
    const AVPixFmtDescriptor *pixels =
        ffmpeg.av_pix_fmt_desc_get(choose_pixels(codec, tuning, encoding->has_alpha));
    if (encoding->has_alpha && !(pixels->flags & AV_PIX_FMT_FLAG_ALPHA))
        return fail(STATUS_BAD_INPUT, "--alpha: %s cannot keep it", codec->name);
    if (pixels->log2_chroma_w > 0 && !yuv_check_size(size, pixels->log2_chroma_h > 0)) return false;

    const int64_t ffmpeg_most_pixels = INT64_C(16000) * 16000;
    Size fitting = size_capped(size, MIN(memory_limit() / 2 / tuning->bytes_per_pixel, ffmpeg_most_pixels));
    return size_equal(fitting, size) ||
           fail(STATUS_BAD_INPUT, "--size: %dx%d needs more memory than there is for %s; %dx%d would fit",
                size.width, size.height, codec->name, fitting.width & ~1, fitting.height & ~1);
}

static void tag_colour(AVCodecContext *encoder) {
    bool rgb =
        ffmpeg.av_pix_fmt_desc_get(encoder->pix_fmt)->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL);
    // These two are BT.601 by definition, whatever a tag says.
    bool jpeg = encoder->codec_id == AV_CODEC_ID_MJPEG, bt601 = jpeg || encoder->codec_id == AV_CODEC_ID_VP8;
    encoder->color_primaries = AVCOL_PRI_BT709;
    // A ProRes frame has no code for sRGB's curve.
    encoder->color_trc =
        encoder->codec_id == AV_CODEC_ID_PRORES ? AVCOL_TRC_UNSPECIFIED : AVCOL_TRC_IEC61966_2_1;
    encoder->colorspace = rgb ? AVCOL_SPC_RGB : bt601 ? AVCOL_SPC_BT470BG : AVCOL_SPC_BT709;
    encoder->color_range = rgb || jpeg ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    if (!rgb) encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
}

// Apple's players refuse H.265 under FFmpeg's own tag, hev1. Matroska has no such tags.
static void tag_codec(AVCodecContext *encoder, const Format *format) {
    if (encoder->codec_id == AV_CODEC_ID_HEVC && strcmp(format->muxer, "matroska") != 0)
        encoder->codec_tag = MKTAG('h', 'v', 'c', '1');
}

// The limits are those of level 6.2, in macroblocks of 16x16 pixels (H.264, table A-1).
static void remark_on_h264_level(const Encoding *encoding) {
    const int most_in_a_frame = 139264, most_in_a_second = 16711680;
    static atomic_flag remarked = ATOMIC_FLAG_INIT; // a resumable video opens an encoder for each part
    Size size = encoding->size;
    int blocks = (size.width + 15) / 16 * ((size.height + 15) / 16);
    double rate = rational_value(encoding->rate);
    if (blocks <= most_in_a_frame && blocks * rate <= most_in_a_second) return;
    if (atomic_flag_test_and_set(&remarked)) return;
    notice(
        "%dx%d at %g fps is past H.264's largest level (8192x4352 at 120), so many players will refuse it; "
        ".mov and .mkv have no such limit",
        size.width, size.height, rate);
}

static int open_with_settings(AVCodecContext *encoder, const Tuning *tuning, int quality) {
    AVDictionary *settings = NULL;
    ffmpeg.av_dict_parse_string(&settings, tuning->settings, "=", " ", 0);
    long value = quality < 0 ? tuning->usual
                             : lround(tuning->worst + (tuning->best - tuning->worst) * quality / 100.0);
    if (tuning->scale == SCALE_CRF) ffmpeg.av_dict_set_int(&settings, "crf", value, 0);
    if (tuning->scale == SCALE_QSCALE) {
        encoder->flags |= AV_CODEC_FLAG_QSCALE;
        encoder->global_quality = (int)value * FF_QP2LAMBDA;
    }
    int result = ffmpeg.avcodec_open2(encoder, NULL, &settings);
    ffmpeg.av_dict_free(&settings);
    return result;
}

AVCodecContext *encoder_open(const Encoding *encoding) {
    const AVCodec *codec = ffmpeg_load() ? find_codec(encoding) : NULL;
    if (!codec) return NULL;
    const Tuning *tuning = tuning_for(codec, encoding->has_alpha);
    if (!check_encoding(encoding, codec, tuning)) return NULL;

    AVCodecContext *encoder = ffmpeg.avcodec_alloc_context3(codec);
    encoder->width = encoding->size.width;
    encoder->height = encoding->size.height;
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->field_order = AV_FIELD_PROGRESSIVE;
    encoder->time_base = frame_interval(encoding->rate);
    encoder->framerate = av_inv_q(encoder->time_base);
    encoder->pix_fmt = choose_pixels(codec, tuning, encoding->has_alpha);
    int processors = processor_count();
    encoder->thread_count = MIN(processors, MOST_THREADS);
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    tag_colour(encoder);
    tag_codec(encoder, encoding->format);

    int result = open_with_settings(encoder, tuning, encoding->quality);
    if (result >= 0 && codec->id == AV_CODEC_ID_H264) remark_on_h264_level(encoding);
    if (result >= 0) return encoder;
    fail(result == AVERROR(EINVAL) ? STATUS_BAD_INPUT : STATUS_SYSTEM, "%s cannot encode this video: %s",
         codec->name, ffmpeg_reason(result));
    ffmpeg.avcodec_free_context(&encoder);
    return NULL;
}
