// The formats that can be written, chosen by a file's extension.
#pragma once

#include "base/size.h"
#include "base/timing.h"

typedef enum { FORMAT_PNG, FORMAT_JPEG, FORMAT_EXR, FORMAT_Y4M, FORMAT_GIF, FORMAT_VIDEO } FormatKind;

typedef struct {
    const char *extension;
    FormatKind kind;
    const char *muxer, *encoder; // FFmpeg's names, where it does the writing
} Format;

// Everything that decides how frames become a file's bytes.
typedef struct {
    const Format *format;
    const char *codec; // NULL for the format's own encoder
    int quality;       // 0 to 100; negative for the default
    Size size;
    Rational rate;
} Encoding;

// "-" is Y4M. Letter case does not matter.
const Format *format_of(const char *path);

// Whether a file holds one frame.
static inline bool format_is_picture(const Format *format) { return format->kind <= FORMAT_EXR; }
