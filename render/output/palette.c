#include "output/palette.h"

#include <math.h>

enum { ALL_COLOURS = 1 << 24 };

// A run of the colours seen, which one entry of the palette stands for.
typedef struct {
    uint32_t *colours;
    size_t count;
    double mean[3];
    int widest;    // the channel that varies most
    double spread; // the squared error along it
} Box;

// The tables have a place for every colour, but only the pages that are touched take memory.
struct Palette {
    uint32_t *pixel_counts;
    GArray *seen;     // each colour once
    uint8_t *nearest; // 0 until it is first needed
    uint32_t entries[PALETTE_ENTRIES];
    int used;
};

static uint32_t pack(int red, int green, int blue) { return red << 16 | green << 8 | blue; }
static int channel(uint32_t colour, int index) { return (int)(colour >> (16 - 8 * index) & 0xff); }

Palette *palette_new(void) {
    Palette *palette = g_new0(Palette, 1);
    palette->pixel_counts = g_new0(uint32_t, ALL_COLOURS);
    palette->seen = g_array_new(false, false, sizeof(uint32_t));
    palette->nearest = g_malloc0(ALL_COLOURS);
    return palette;
}

void palette_free(Palette *palette) {
    if (!palette) return;
    g_free(palette->pixel_counts);
    g_array_unref(palette->seen);
    g_free(palette->nearest);
    g_free(palette);
}

void palette_count(Palette *palette, const Frame *frame) {
    const uint8_t *end = frame->memory + 4 * size_pixels(frame->size);
    for (const uint8_t *pixel = frame->memory; pixel < end; pixel += 4) {
        uint32_t colour = pack(pixel[0], pixel[1], pixel[2]), *count = &palette->pixel_counts[colour];
        if (*count == 0) g_array_append_val(palette->seen, colour);
        *count += *count < UINT32_MAX;
    }
}

static Box measure(const Palette *palette, uint32_t *colours, size_t count) {
    double pixels = 0, sums[3] = {0}, squares[3] = {0};
    for (size_t i = 0; i < count; i++) {
        double weight = palette->pixel_counts[colours[i]];
        pixels += weight;
        for (int c = 0; c < 3; c++) {
            sums[c] += weight * channel(colours[i], c);
            squares[c] += weight * channel(colours[i], c) * channel(colours[i], c);
        }
    }
    Box box = {.colours = colours, .count = count};
    for (int c = 0; c < 3; c++) {
        box.mean[c] = sums[c] / pixels;
        double spread = squares[c] - sums[c] * box.mean[c];
        if (count == 1 || spread <= box.spread) continue;
        box.widest = c;
        box.spread = spread;
    }
    return box;
}

// Moves the colours below the box's mean to its front, and counts them.
static size_t partition(const Box *box) {
    size_t below = 0;
    for (size_t i = 0; i < box->count; i++) {
        uint32_t colour = box->colours[i];
        if (channel(colour, box->widest) >= box->mean[box->widest]) continue;
        box->colours[i] = box->colours[below];
        box->colours[below++] = colour;
    }
    return below;
}

// Heckbert's median cut, but always of the box with the most error, and at its mean.
void palette_fit(Palette *palette) {
    Box boxes[PALETTE_ENTRIES - 1] = {measure(palette, (uint32_t *)palette->seen->data, palette->seen->len)};
    int count = 1;
    while (count < (int)G_N_ELEMENTS(boxes)) {
        Box *worst = boxes;
        for (int i = 1; i < count; i++)
            if (boxes[i].spread > worst->spread) worst = &boxes[i];
        size_t below = partition(worst);
        if (below == 0 || below == worst->count) break;
        boxes[count++] = measure(palette, worst->colours + below, worst->count - below);
        *worst = measure(palette, worst->colours, below);
    }
    for (int i = 0; i < count; i++) {
        const double *mean = boxes[i].mean;
        palette->entries[1 + i] = pack((int)lround(mean[0]), (int)lround(mean[1]), (int)lround(mean[2]));
    }
    palette->used = 1 + count;
}

static uint8_t find_nearest(const Palette *palette, uint32_t colour) {
    int least = INT_MAX, nearest = 1;
    for (int i = 1; i < palette->used; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++) {
            int apart = channel(colour, c) - channel(palette->entries[i], c);
            distance += apart * apart;
        }
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

// Sierra's lightest error diffusion: half to the right, a quarter below and a quarter below to the left.
// `owed` is in quarters of a level: on the way in to this row, on the way out to the next.
static void dither_row(Palette *palette, const uint8_t *row, int width, int (*owed)[3], uint8_t *indices) {
    for (int x = 0; x < width; x++) {
        int wanted[3];
        for (int c = 0; c < 3; c++) wanted[c] = CLAMP(row[4 * x + c] + owed[x][c] / 4, 0, 255);
        uint32_t colour = pack(wanted[0], wanted[1], wanted[2]);
        if (!palette->nearest[colour]) palette->nearest[colour] = find_nearest(palette, colour);
        indices[x] = palette->nearest[colour];
        for (int c = 0; c < 3; c++) {
            int error = wanted[c] - channel(palette->entries[indices[x]], c);
            if (x + 1 < width) owed[x + 1][c] += 2 * error;
            if (x > 0) owed[x - 1][c] += error;
            owed[x][c] = error;
        }
    }
}

void palette_apply(Palette *palette, const Frame *frame, uint8_t *indices, ptrdiff_t stride,
                   uint32_t colours[PALETTE_ENTRIES]) {
    g_autofree void *owed = g_malloc0_n(frame->size.width, sizeof(int[3]));
    for (int y = 0; y < frame->size.height; y++)
        dither_row(palette, frame_row(frame, y), frame->size.width, owed, indices + y * stride);
    for (int i = 0; i < PALETTE_ENTRIES; i++) colours[i] = 0xff000000 | palette->entries[i];
}
