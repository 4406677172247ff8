#include "image/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, COLOURS = 3, CELL_SIDE = PATCH_SIDE / 2 };

// Sums are kept in 16-bit steps.
enum { LEVEL = 257, ROUNDING = ROUNDING_LEVELS * LEVEL, GLARING = GLARING_LEVELS * LEVEL };

// A quarter of a patch.
typedef struct {
    int shift[CHANNELS];
    int far_off;
} Cell;

typedef struct {
    double squares;
    int64_t noise, off, specks;
    int largest, worst_x, worst_y;
    int blot, streak, drift;
    uint8_t *recent; // for each column, a bit for each of the last BLOT_SIDE rows: whether it was off
} Tally;

static inline int stored(const Frame *frame, const void *row, int index) {
    return frame->format == PIXELS_16 ? ((const uint16_t *)row)[index]
                                      : LEVEL * ((const uint8_t *)row)[index];
}

// Fills in the pixel's `changes`, and returns the largest absolute one.
static inline int subtract(const Frame *a, const Frame *b, int x, int y, int changes[CHANNELS]) {
    const uint8_t *row_a = frame_row(a, y), *row_b = frame_row(b, y);
    if (a->format == PIXELS_8 && b->format == PIXELS_8 &&
        memcmp(row_a + (ptrdiff_t)CHANNELS * x, row_b + (ptrdiff_t)CHANNELS * x, CHANNELS) == 0)
        return 0;
    int largest = 0;
    for (int i = 0; i < CHANNELS; i++) {
        changes[i] = stored(b, row_b, CHANNELS * x + i) - stored(a, row_a, CHANNELS * x + i);
        largest = MAX(largest, abs(changes[i]));
    }
    return largest;
}

// Whether the values around a pixel vary too little to explain a `change` in it, as an edge would.
static bool is_calm(const Frame *frame, int x, int y, int change) {
    const int reach = CALM_SIDE / 2;
    int left = MAX(x - reach, 0), right = MIN(x + reach, frame->size.width - 1);
    int top = MAX(y - reach, 0), bottom = MIN(y + reach, frame->size.height - 1);
    for (int channel = 0; channel < CHANNELS; channel++) {
        int least = UINT16_MAX, most = 0;
        for (int row = top; row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                int value = stored(frame, frame_row(frame, row), CHANNELS * column + channel);
                least = MIN(least, value);
                most = MAX(most, value);
            }
            if (CALM_RATIO * (most - least) > change) return false;
        }
    }
    return true;
}

// Counts the pixels that are off in each square of the last BLOT_SIDE rows.
static void tally_blots(Tally *tally, int width) {
    for (int x = 0, off = 0; x < width; x++) {
        off += __builtin_popcount(tally->recent[x]);
        if (x >= BLOT_SIDE) off -= __builtin_popcount(tally->recent[x - BLOT_SIDE]);
        tally->blot = MAX(tally->blot, off);
    }
}

static void tally_row(Tally *tally, Cell *cells, const Frame *a, const Frame *b, int y) {
    const int width = a->size.width;
    uint8_t *recent = tally->recent, row_bit = 1 << y % BLOT_SIDE;
    for (int x = 0; x < width; x++) recent[x] &= ~row_bit;
    if (a->format == b->format && memcmp(frame_row(a, y), frame_row(b, y), (size_t)-a->stride) == 0) return;

    int64_t squares = 0, noise = 0, off = 0;
    for (int x = 0; x < width; x++) {
        int changes[CHANNELS], largest = subtract(a, b, x, y, changes);
        if (largest == 0) continue;
        Cell *cell = &cells[x / CELL_SIDE];
        for (int i = 0; i < CHANNELS; i++) {
            int capped = CLAMP(changes[i], -ROUNDING, ROUNDING);
            squares += (int64_t)changes[i] * changes[i];
            noise += abs(capped);
            cell->shift[i] += capped;
        }
        cell->far_off += largest > GLARING;
        off += largest > ROUNDING;
        recent[x] |= largest > ROUNDING ? row_bit : 0;
        // Looking for specks deep inside a changed area would only take time.
        if (largest > SPECK_LEVELS * LEVEL && recent[x] != (1 << BLOT_SIDE) - 1)
            tally->specks += is_calm(a, x, y, largest) != is_calm(b, x, y, largest);
        if (largest <= tally->largest) continue;
        tally->largest = largest;
        tally->worst_x = x;
        tally->worst_y = y;
    }
    tally->squares += (double)squares;
    tally->noise += noise;
    tally->off += off;
    if (off > 0 && tally->blot < BLOT_SIDE * BLOT_SIDE) tally_blots(tally, width);
}

// Each row has an empty cell after its `count`.
static void tally_patches(Tally *tally, const Cell *above, const Cell *below, int count) {
    for (int left = 0, right = 1; left < count; left++, right++) {
        int far_off = above[left].far_off + above[right].far_off + below[left].far_off + below[right].far_off;
        tally->streak = MAX(tally->streak, far_off);
        for (int i = 0; i < CHANNELS; i++) {
            int shift =
                above[left].shift[i] + above[right].shift[i] + below[left].shift[i] + below[right].shift[i];
            tally->drift = MAX(tally->drift, abs(shift));
        }
    }
}

Difference frames_compare(const Frame *a, const Frame *b) {
    g_autofree uint8_t *recent = g_malloc0(a->size.width);
    Tally tally = {.recent = recent};
    int count = (a->size.width + CELL_SIDE - 1) / CELL_SIDE;
    g_autofree Cell *above = g_new0(Cell, count + 1);
    for (int top = 0; top < a->size.height; top += CELL_SIDE) {
        Cell *below = g_new0(Cell, count + 1);
        for (int y = top; y < MIN(top + CELL_SIDE, a->size.height); y++) tally_row(&tally, below, a, b, y);
        tally_patches(&tally, above, below, count);
        g_free(above);
        above = below;
    }

    double pixels = (double)size_pixels(a->size), values = COLOURS * pixels, white = UINT16_MAX;
    return (Difference){
        .measures =
            {
                [MEASURE_PSNR] =
                    tally.largest ? 10 * log10(white * white * values / tally.squares) : INFINITY,
                [MEASURE_MAX] = (double)tally.largest / LEVEL,
                [MEASURE_OFF] = 100 * (double)tally.off / pixels,
                [MEASURE_BLOT] = tally.blot,
                [MEASURE_STREAK] = tally.streak,
                [MEASURE_SPECK] = (double)MAX(tally.specks - tally.off / OFF_PER_SPECK, 0),
                [MEASURE_NOISE] = (double)tally.noise / LEVEL / values,
                [MEASURE_DRIFT] = (double)tally.drift / LEVEL / (PATCH_SIDE * PATCH_SIDE),
            },
        .pixels = size_pixels(a->size),
        .pixels_off = tally.off,
        .worst_x = tally.worst_x,
        .worst_y = tally.worst_y,
    };
}

// Each doubling of the difference is an equal step from red to white.
static void heat_colour(int levels, uint8_t colour[CHANNELS]) {
    double heat = log((double)levels / ROUNDING_LEVELS) / log(255.0 / ROUNDING_LEVELS);
    bool off = levels > ROUNDING_LEVELS;
    colour[0] = off ? 255 : 30;
    colour[1] = off ? (uint8_t)(255 * MIN(1.5 * heat, 1)) : 50 + 50 * levels;
    colour[2] = off ? (uint8_t)(255 * MAX(3 * heat - 2, 0)) : 255;
    colour[3] = 255;
}

Frame *frames_heat_map(const Frame *a, const Frame *b) {
    Frame *map = frame_new(a->size, PIXELS_8);
    if (!map) return NULL;
    uint8_t colours[256][CHANNELS];
    for (int levels = 1; levels <= 255; levels++) heat_colour(levels, colours[levels]);

    for (int y = 0; y < a->size.height; y++) {
        uint8_t *pixel = frame_row(map, y);
        for (int x = 0; x < a->size.width; x++, pixel += CHANNELS) {
            int changes[CHANNELS], levels = (subtract(a, b, x, y, changes) + LEVEL - 1) / LEVEL;
            uint8_t dim = stored(a, frame_row(a, y), CHANNELS * x + 1) / (4 * LEVEL);
            memcpy(pixel, levels ? colours[levels] : (uint8_t[]){dim, dim, dim, 255}, CHANNELS);
        }
    }
    return map;
}
