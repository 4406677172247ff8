// What a power cut leaves of a file: its first bytes or none, perhaps followed by zeros up to its full length.
#pragma once

#include "output/format.h"

#include <stdbool.h>

typedef enum {
    REMNANT_NONE,   // no sign of that, or the file cannot be read
    REMNANT_ZEROED, // a picture whose end is zeros; its header may still say who made it
    REMNANT_EMPTY,  // at most the start of a header, so replacing it loses nothing, whoever made it
} Remnant;

// The format must have a layout.
Remnant remnant_of(const char *path, const Format *format);
