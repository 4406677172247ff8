#include "media/pixels.h"

#include "base/failure.h"
#include "image/decoders.h"
#include "image/orientation.h"
#include "media/yuv420.h"

#include <math.h>

static float float_from_bits(uint32_t bits, int depth) {
    if (depth == 32)
        return (union {
                   uint32_t bits;
                   float number;
               }){.bits = bits}
            .number;
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    float size = exponent == 31
                     ? (fraction ? NAN : INFINITY)
                     : ldexpf((float)(exponent ? fraction + 1024 : fraction), MAX(exponent, 1) - 25);
    return bits >> 15 ? -size : size;
}

// libswscale would clamp them to 1.
static void copy_floats(const AVFrame *picture, const AVPixFmtDescriptor *layout, const Frame *frame) {
    bool has_alpha = layout->flags & AV_PIX_FMT_FLAG_ALPHA, is_grey = layout->nb_components < 3;
    for (int y = 0; y < picture->height; y++)
        for (int channel = 0; channel < 4; channel++) {
            float *row = (float *)frame_row(frame, y);
            const AVComponentDescriptor *part = &layout->comp[channel == 3 ? layout->nb_components - 1
                                                              : is_grey    ? 0
                                                                           : channel];
            const uint8_t *from = picture->data[part->plane] + (ptrdiff_t)y * picture->linesize[part->plane];
            for (from += part->offset; row < (float *)frame_row(frame, y) + 4L * picture->width; row += 4) {
                uint32_t bits = part->depth == 32 ? *(const uint32_t *)from : *(const uint16_t *)from;
                if (layout->flags & AV_PIX_FMT_FLAG_BE) bits = GUINT32_SWAP_LE_BE(bits) >> (32 - part->depth);
                row[channel] = channel == 3 && !has_alpha ? 1 : float_from_bits(bits, part->depth);
                from += part->step;
            }
        }
}

// Players take video that names no matrix for BT.709 if it is larger than standard definition.
static enum AVColorSpace matrix_of(const AVFrame *picture) {
    if (picture->colorspace != AVCOL_SPC_UNSPECIFIED) return picture->colorspace;
    return picture->width >= 1280 || picture->height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_BT470BG;
}

static bool scale(PixelConverter *converter, const AVFrame *picture, const Frame *frame) {
    converter->scaler = ffmpeg.sws_getCachedContext(
        converter->scaler, picture->width, picture->height, picture->format, picture->width, picture->height,
        frame->format == PIXELS_16 ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA,
        SWS_BILINEAR | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    if (!converter->scaler) return fail(STATUS_BAD_INPUT, "its kind of pixels cannot be converted");
    const int unchanged = 1 << 16; // contrast and saturation
    const int *matrix = ffmpeg.sws_getCoefficients(matrix_of(picture));
    ffmpeg.sws_setColorspaceDetails(converter->scaler, matrix, picture->color_range == AVCOL_RANGE_JPEG,
                                    matrix, true, 0, unchanged, unchanged);
    ffmpeg.sws_scale(converter->scaler, (const uint8_t *const *)picture->data, picture->linesize, 0,
                     picture->height, (uint8_t *[4]){frame_row(frame, 0)}, (int[4]){(int)frame->stride});
    return true;
}

static const int32_t *display_matrix(const AVStream *stream) {
#if FFMPEG_LISTS_CONFIGS
    const AVPacketSideData *side = ffmpeg.av_packet_side_data_get(
        stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side ? (const int32_t *)side->data : NULL;
#else
    return (const int32_t *)ffmpeg.av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

// The matrix shows the stored pixel (x, y) at (a x + c y, b x + d y). Other angles take the nearest quarter turn.
static Orientation orientation_of(const AVStream *stream) {
    static const Orientation by_moves[2][2][2] = {
        {{ORIENTATION_TOP_LEFT, ORIENTATION_BOTTOM_LEFT}, {ORIENTATION_TOP_RIGHT, ORIENTATION_BOTTOM_RIGHT}},
        {{ORIENTATION_LEFT_TOP, ORIENTATION_LEFT_BOTTOM}, {ORIENTATION_RIGHT_TOP, ORIENTATION_RIGHT_BOTTOM}}};
    const int32_t *matrix = display_matrix(stream);
    if (!matrix) return ORIENTATION_TOP_LEFT;
    double a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
    bool transposes = fabs(b) > fabs(a);
    return by_moves[transposes][(transposes ? c : a) < 0][(transposes ? b : d) < 0];
}

Frame *pixels_convert(PixelConverter *converter, const AVFrame *picture, const AVStream *stream) {
    const AVPixFmtDescriptor *layout = ffmpeg.av_pix_fmt_desc_get(picture->format);
    PixelFormat format = layout->flags & AV_PIX_FMT_FLAG_FLOAT ? PIXELS_LINEAR
                         : layout->comp[0].depth > 8           ? PIXELS_16
                                                               : PIXELS_8;
    g_autoptr(Frame) frame = decoded_frame_new((Size){picture->width, picture->height}, format);
    if (!frame) return NULL;
    const AVDictionaryEntry *exif = ffmpeg.av_dict_get(picture->metadata, "Orientation", NULL, 0);
    int64_t stated = exif ? g_ascii_strtoll(exif->value, NULL, 10) : 0;
    Orientation orientation = stated >= ORIENTATION_TOP_LEFT && stated <= ORIENTATION_LEFT_BOTTOM
                                  ? (Orientation)stated
                                  : orientation_of(stream);
    if (format == PIXELS_LINEAR)
        copy_floats(picture, layout, frame);
    else if (picture->format == AV_PIX_FMT_YUV420P || picture->format == AV_PIX_FMT_YUVJ420P)
        yuv420_to_rgba(picture, ffmpeg.sws_getCoefficients(matrix_of(picture)), frame);
    else if (!scale(converter, picture, frame))
        return NULL;
    return orientation_undo(orientation, &frame) ? g_steal_pointer(&frame) : NULL;
}

void pixels_hash_tags(const AVStream *stream, GChecksum *sum) {
    const guchar tags[] = {orientation_of(stream), stream->codecpar->color_space,
                           stream->codecpar->color_range};
    g_checksum_update(sum, tags, sizeof tags);
}

void pixel_converter_clear(PixelConverter *converter) { ffmpeg.sws_freeContext(converter->scaler); }
