#include "output/palette.h"

#include "base/vectorised.h"

#include <math.h>
#include <stdlib.h>

enum { ALL_COLOURS = 1 << 24, MIX_ENTRIES = 16 };

// A group of similar colours, which becomes one entry of the palette.
typedef struct {
    uint32_t *colours;
    size_t count;
    double mean[3];
    int widest;    // the channel that varies most
    double spread; // the squared error along it
} Box;

// Entries of the palette, darkest first, whose mean is one colour.
typedef struct {
    uint8_t entries[MIX_ENTRIES];
} Mix;

// The tables are indexed by 24-bit colour, but only the pages that are touched take memory.
struct Palette {
    uint32_t *pixel_counts;            // until the palette is fitted
    uint32_t *places;                  // from then on: where each colour is in `seen`
    Mix *mixes;                        // for each of `seen`; zeros until it is first needed
    GArray *seen;                      // each colour once
    uint8_t *nearest;                  // each colour's nearest entry; 0 until it is first needed
    uint32_t entries[PALETTE_ENTRIES]; // darkest first
    int used;
};

static uint32_t pack(int red, int green, int blue) { return red << 16 | green << 8 | blue; }
static inline int channel(uint32_t colour, int index) { return (int)(colour >> (16 - 8 * index) & 0xff); }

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
    g_free(palette->places);
    g_free(palette->mixes);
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

static int brightness(const void *entry) {
    uint32_t colour = *(const uint32_t *)entry;
    return 2 * channel(colour, 0) + 7 * channel(colour, 1) + channel(colour, 2);
}

static int by_brightness(const void *a, const void *b) { return brightness(a) - brightness(b); }

// Like Heckbert's median cut, but it always splits the box with the most error, and splits it at its mean.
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
    qsort(palette->entries + 1, count, sizeof *palette->entries, by_brightness);
    palette->used = 1 + count;

    palette->places = g_steal_pointer(&palette->pixel_counts);
    for (guint i = 0; i < palette->seen->len; i++)
        palette->places[g_array_index(palette->seen, uint32_t, i)] = i;
    palette->mixes = g_new0(Mix, palette->seen->len);
}

// Each entry's index rides in the low byte of its distance, so the search is a plain minimum, which vectorises.
VECTORISED static uint8_t find_nearest(const Palette *palette, uint32_t colour) {
    int least = INT_MAX;
    for (int i = 1; i < palette->used; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++) {
            int apart = channel(colour, c) - channel(palette->entries[i], c);
            distance += apart * apart;
        }
        least = MIN(least, distance << 8 | i);
    }
    return least & 0xff;
}

static uint8_t nearest_entry(Palette *palette, uint32_t colour) {
    if (!palette->nearest[colour]) palette->nearest[colour] = find_nearest(palette, colour);
    return palette->nearest[colour];
}

// Thomas Knoll's pattern dither: each entry that joins the mix makes up for the error of those before it.
static Mix mix_for(Palette *palette, uint32_t colour) {
    Mix mix = {0};
    int chosen[MIX_ENTRIES], error[3] = {0};
    for (int count = 0; count < MIX_ENTRIES; count++) {
        int wanted[3];
        for (int c = 0; c < 3; c++) wanted[c] = CLAMP(channel(colour, c) + error[c], 0, 255);
        uint8_t entry = nearest_entry(palette, pack(wanted[0], wanted[1], wanted[2]));
        for (int c = 0; c < 3; c++) error[c] = wanted[c] - channel(palette->entries[entry], c);
        chosen[count] = entry;
    }
    // Sorts by counting, for each, those that go before it.
    for (int i = 0; i < MIX_ENTRIES; i++) {
        int place = 0;
        for (int j = 0; j < MIX_ENTRIES; j++)
            place += chosen[j] * MIX_ENTRIES + j < chosen[i] * MIX_ENTRIES + i;
        mix.entries[place] = chosen[i];
    }
    return mix;
}

// Diffusing the error would carry a change in one corner across the whole picture.
static void dither_row(Palette *palette, const uint8_t *row, int width, int y, uint8_t *indices) {
    static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int x = 0; x < width; x++, row += 4) {
        uint32_t colour = pack(row[0], row[1], row[2]);
        Mix *mix = &palette->mixes[palette->places[colour]];
        if (!mix->entries[0]) *mix = mix_for(palette, colour);
        indices[x] = mix->entries[bayer[y % 4][x % 4]];
    }
}

void palette_apply(Palette *palette, const Frame *frame, uint8_t *indices, ptrdiff_t stride,
                   uint32_t colours[PALETTE_ENTRIES]) {
    for (int y = 0; y < frame->size.height; y++)
        dither_row(palette, frame_row(frame, y), frame->size.width, y, indices + y * stride);
    for (int i = 0; i < PALETTE_ENTRIES; i++) colours[i] = 0xff000000 | palette->entries[i];
}
