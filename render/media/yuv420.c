#include "media/yuv420.h"

#include "base/vectorised.h"

// Chroma is blended by quarters along each axis, so it comes out in sixteenths of a level.
enum { QUARTERS = 4, CHROMA_UNIT = QUARTERS * QUARTERS, GREY = 128 * CHROMA_UNIT, ONE = 1 << 16 };

typedef struct {
    int black, luma, red_from_cr, blue_from_cb, green_from_cb, green_from_cr; // all but the first in 65536ths
} Weights;

static Weights weights_of(const int matrix[4], bool is_full_range) {
    int levels = is_full_range ? 224 : 255, unit = 255 * CHROMA_UNIT;
    return (Weights){.black = is_full_range ? 0 : 16,
                     .luma = is_full_range ? ONE : ONE * 255 / 219,
                     .red_from_cr = matrix[0] * levels / unit,
                     .blue_from_cb = matrix[1] * levels / unit,
                     .green_from_cb = matrix[2] * levels / unit,
                     .green_from_cr = matrix[3] * levels / unit};
}

// `blended` has room for `count` and one more at each end. A centred sample lies between its two pixels, and any other
// on the left one.
VECTORISED static void widen(const uint8_t *near, const uint8_t *far, ptrdiff_t count, bool is_centred,
                             int16_t *restrict blended, int16_t *restrict wide) {
    for (ptrdiff_t x = 0; x < count; x++) blended[x + 1] = (int16_t)(3 * near[x] + far[x]);
    blended[0] = blended[1];
    blended[count + 1] = blended[count];
    int16_t from_left = (int16_t)is_centred, from_right = is_centred ? 1 : 2;
    for (ptrdiff_t x = 0; x < count; x++) {
        wide[2 * x] = (int16_t)((QUARTERS - from_left) * blended[x + 1] + from_left * blended[x] - GREY);
        wide[2 * x + 1] =
            (int16_t)((QUARTERS - from_right) * blended[x + 1] + from_right * blended[x + 2] - GREY);
    }
}

static inline uint32_t level_of(int value) { return CLAMP(value >> 16, 0, UINT8_MAX); }

VECTORISED static void convert_row(const uint8_t *restrict luma, const int16_t *restrict cb,
                                   const int16_t *restrict cr, ptrdiff_t width, Weights weights,
                                   uint32_t *restrict row) {
    for (ptrdiff_t x = 0; x < width; x++) {
        int grey = weights.luma * (luma[x] - weights.black) + ONE / 2;
        row[x] = GUINT32_TO_LE(level_of(grey + weights.red_from_cr * cr[x]) |
                               level_of(grey - weights.green_from_cb * cb[x] - weights.green_from_cr * cr[x])
                                   << 8 |
                               level_of(grey + weights.blue_from_cb * cb[x]) << 16 | 0xff000000);
    }
}

void yuv420_to_rgba(const AVFrame *picture, const int matrix[4], const Frame *frame) {
    Weights weights = weights_of(matrix, picture->color_range == AVCOL_RANGE_JPEG ||
                                             picture->format == AV_PIX_FMT_YUVJ420P);
    ptrdiff_t count = (picture->width + 1) / 2, last_row = (picture->height - 1) / 2;
    g_autofree int16_t *blended = g_new0(int16_t, count + 2), *cb = g_new0(int16_t, 2 * count),
                       *cr = g_new0(int16_t, 2 * count);
    for (ptrdiff_t y = 0; y < picture->height; y++) {
        ptrdiff_t near = y / 2, far = CLAMP(y % 2 ? near + 1 : near - 1, 0, last_row);
        for (int plane = 1; plane <= 2; plane++)
            widen(picture->data[plane] + near * picture->linesize[plane],
                  picture->data[plane] + far * picture->linesize[plane], count,
                  picture->chroma_location == AVCHROMA_LOC_CENTER, blended, plane == 1 ? cb : cr);
        convert_row(picture->data[0] + y * picture->linesize[0], cb, cr, picture->width, weights,
                    (uint32_t *)frame_row(frame, (int)y));
    }
}
