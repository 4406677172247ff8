// The 255 colours that best fit the frames shown to it, and frames dithered to them.
#pragma once

#include "image/frame.h"

enum { PALETTE_ENTRIES = 256 };

typedef struct Palette Palette;

Palette *palette_new(void);
void palette_free(Palette *palette);

// In this order: count every frame, fit once, then apply to those frames. They are PIXELS_8.
void palette_count(Palette *palette, const Frame *frame);
void palette_fit(Palette *palette);

// Gives each pixel's index, top row first, and the colours as 0xAARRGGBB. Index 0 is never used, so that a GIF
// can spend it on "as in the frame before". A pixel's index depends only on its colour and its place.
void palette_apply(Palette *palette, const Frame *frame, uint8_t *indices, ptrdiff_t stride,
                   uint32_t colours[PALETTE_ENTRIES]);
