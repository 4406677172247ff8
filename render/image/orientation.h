// Exif's note of which way up a picture was stored.
#pragma once

#include "image/frame.h"

#include <stdbool.h>

// Exif's own values. Each names the sides of the upright picture that the first row and first column lie on.
typedef enum {
    ORIENTATION_TOP_LEFT = 1, // upright
    ORIENTATION_TOP_RIGHT,
    ORIENTATION_BOTTOM_RIGHT,
    ORIENTATION_BOTTOM_LEFT,
    ORIENTATION_LEFT_TOP,
    ORIENTATION_RIGHT_TOP,
    ORIENTATION_RIGHT_BOTTOM,
    ORIENTATION_LEFT_BOTTOM,
} Orientation;

// What comes before Exif's data in a JPEG, but not in a PNG.
#define EXIF_SIGNATURE "Exif\0"

// `exif` starts after any signature. Data that is damaged or says nothing means upright, as in browsers.
Orientation orientation_from_exif(const uint8_t *exif, size_t length);

// Replaces `*frame` with its upright self. Fails, leaving it, if there is no memory for that.
bool orientation_undo(Orientation orientation, Frame **frame);
