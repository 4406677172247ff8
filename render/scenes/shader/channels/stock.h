// What is known of Shadertoy's own media. The files have no licence, so we have none of them.
#pragma once

#include "image/frame.h"

#define STOCK_ADDRESS "https://www.shadertoy.com"

// What a stand-in shows, as in shaders/shadertoy/stand_in.frag.
typedef enum {
    LOOK_PHOTOGRAPH,
    LOOK_NOISE,
    LOOK_LAYERED_NOISE, // green and alpha are red and blue again, moved, for the next layer of a 3D noise
    LOOK_BLUE_NOISE,
    LOOK_BAYER,
    LOOK_FONT,
    LOOK_SPRITE,
    LOOK_SKY,
    LOOK_TEST_CARD,
} Look;

typedef struct {
    const char *name_start; // enough of its file's name to know it by
    const char *title;
    const struct ChannelKind *kind;
    Size size;
    Look look;
    uint8_t colour[3];    // its mean
    bool has_one_channel; // and so reads as (r, 0, 0, 1)
} StockItem;

// By the last part of a path or an address; NULL for any other file.
const StockItem *stock_find(const char *path);

// Gray Noise Medium is the one that can be made exactly.
bool stock_can_be_made(const StockItem *item);
Frame *stock_make_gray_noise(void);
