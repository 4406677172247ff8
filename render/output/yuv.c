#include "output/yuv.h"

#include "base/failure.h"
#include "base/vectorised.h"

// BT.709's shares of red and blue in luma.
#define KR 0.2126
#define KB 0.0722

// Weights are in 65536ths. Green takes what the others leave, so that greys have no colour.
#define WEIGHT(levels, share) ((int)(65536.0 * (levels) / 255 * (share) + 0.5))
enum {
    Y_RED = WEIGHT(219, KR),
    Y_BLUE = WEIGHT(219, KB),
    Y_GREEN = WEIGHT(219, 1) - Y_RED - Y_BLUE,
    C_OWN = WEIGHT(112, 1),
    CB_RED = WEIGHT(112, KR / (1 - KB)),
    CB_GREEN = C_OWN - CB_RED,
    CR_BLUE = WEIGHT(112, KB / (1 - KR)),
    CR_GREEN = C_OWN - CR_BLUE,
};

bool yuv_check_size(Size size, bool halves_height) {
    Size even = {size.width + size.width % 2, size.height + (halves_height ? size.height % 2 : 0)};
    return size_equal(size, even) ||
           fail(STATUS_BAD_INPUT, "--size: %dx%d is odd, and %s; use %dx%d, or .mkv", size.width, size.height,
                halves_height ? "4:2:0 video needs even sides" : "4:2:2 video needs an even width",
                even.width, even.height);
}

static inline int channel(uint32_t pixel, int index) {
    return (int)(GUINT32_FROM_LE(pixel) >> 8 * index & 0xff);
}

VECTORISED static void luma_row(const uint32_t *restrict row, size_t width, uint8_t *restrict luma) {
    const int black = (16 << 16) + (1 << 15);
    for (size_t x = 0; x < width; x++)
        luma[x] = (black + Y_RED * channel(row[x], 0) + Y_GREEN * channel(row[x], 1) +
                   Y_BLUE * channel(row[x], 2)) >>
                  16;
}

static inline int sum_of_four(const uint32_t *upper, const uint32_t *lower, int index) {
    return channel(upper[0], index) + channel(upper[1], index) + channel(lower[0], index) +
           channel(lower[1], index);
}

VECTORISED static void chroma_row(const uint32_t *restrict upper, const uint32_t *restrict lower,
                                  size_t width, uint8_t *restrict cb, uint8_t *restrict cr) {
    const int grey = (128 << 18) + (1 << 17);
    for (size_t x = 0; x < width / 2; x++) {
        int red = sum_of_four(upper + 2 * x, lower + 2 * x, 0);
        int green = sum_of_four(upper + 2 * x, lower + 2 * x, 1);
        int blue = sum_of_four(upper + 2 * x, lower + 2 * x, 2);
        cb[x] = (grey + C_OWN * blue - CB_RED * red - CB_GREEN * green) >> 18;
        cr[x] = (grey + C_OWN * red - CR_BLUE * blue - CR_GREEN * green) >> 18;
    }
}

void yuv420_convert(const Frame *frame, uint8_t *const planes[3], const int strides[3]) {
    size_t width = frame->size.width;
    for (int y = 0; y < frame->size.height; y += 2) {
        const uint32_t *upper = (const uint32_t *)frame_row(frame, y);
        const uint32_t *lower = (const uint32_t *)frame_row(frame, y + 1);
        ptrdiff_t row = y;
        luma_row(upper, width, planes[0] + row * strides[0]);
        luma_row(lower, width, planes[0] + (row + 1) * strides[0]);
        chroma_row(upper, lower, width, planes[1] + row / 2 * strides[1], planes[2] + row / 2 * strides[2]);
    }
}

static inline float deep_luma(const uint16_t *pixel) {
    return (float)KR * pixel[0] + (float)(1 - KR - KB) * pixel[1] + (float)KB * pixel[2];
}

static void deep_row(const uint16_t *row, size_t width, uint16_t *luma, uint16_t *cb, uint16_t *cr) {
    const float black = 64.5F, grey = 512.5F; // the halves round
    const float luma_scale = 876.0F / UINT16_MAX, chroma_scale = 448.0F / UINT16_MAX / 2;
    for (size_t x = 0; x < width; x++) luma[x] = (uint16_t)(black + luma_scale * deep_luma(row + 4 * x));
    for (size_t x = 0; x < width; x += 2) {
        const uint16_t *left = row + 4 * x, *right = left + 4;
        float both = deep_luma(left) + deep_luma(right);
        cb[x / 2] = (uint16_t)(grey + chroma_scale / (float)(1 - KB) * (left[2] + right[2] - both));
        cr[x / 2] = (uint16_t)(grey + chroma_scale / (float)(1 - KR) * (left[0] + right[0] - both));
    }
}

void yuv422p10_convert(const Frame *frame, uint8_t *const planes[3], const int strides[3]) {
    for (ptrdiff_t y = 0; y < frame->size.height; y++)
        deep_row((const uint16_t *)frame_row(frame, (int)y), frame->size.width,
                 (uint16_t *)(planes[0] + y * strides[0]), (uint16_t *)(planes[1] + y * strides[1]),
                 (uint16_t *)(planes[2] + y * strides[2]));
}
