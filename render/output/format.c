#include "output/format.h"

#include "base/failure.h"
#include "output/exr_file.h"
#include "output/jpeg_file.h"
#include "output/png_file.h"

#include <string.h>

enum { VIDEO = FORMAT_LOSSY | FORMAT_ANY_CODEC | FORMAT_JOINS };

static const FileLayout png = {.signature = "\x89PNG\r\n\x1a\n", .pixels = "IDAT"};
static const FileLayout jpeg = {.signature = "\xff\xd8\xff", .pixels = "\xff\xda"};
static const FileLayout exr = {.signature = "\x76\x2f\x31\x01"};
static const FileLayout quicktime = {.offset = 4, .signature = "ftyp", .pixels = "mdat"};
static const FileLayout matroska = {.signature = "\x1a\x45\xdf\xa3", .pixels = "\x1f\x43\xb6\x75"};

// clang-format off
static const Format formats[] = {
    {".png",  FORMAT_DEEP | FORMAT_ALPHA, &png,  .picture = &png_codec,  .pixels = PIXELS_8},
    {".jpg",  FORMAT_LOSSY,               &jpeg, .picture = &jpeg_codec, .pixels = PIXELS_8},
    {".jpeg", FORMAT_LOSSY,               &jpeg, .picture = &jpeg_codec, .pixels = PIXELS_8},
    {".exr",  FORMAT_ALPHA,               &exr,  .picture = &exr_codec,  .pixels = PIXELS_LINEAR},

    {".mp4",  VIDEO,                &quicktime, .muxer = "mp4",      .encoder = "libx264",    .sound_encoder = "aac"},
    {".mkv",  VIDEO | FORMAT_ALPHA, &matroska,  .muxer = "matroska", .encoder = "ffv1",       .sound_encoder = "pcm_s24le"},
    {".mov",  VIDEO | FORMAT_ALPHA, &quicktime, .muxer = "mov",      .encoder = "prores_ks",  .sound_encoder = "pcm_s24le"},
    {".webm", VIDEO | FORMAT_ALPHA, &matroska,  .muxer = "webm",     .encoder = "libvpx-vp9", .sound_encoder = "libopus"},

    // A GIF's delays are 16 bits of hundredths of a second, and browsers stretch those under two.
    {".gif",  .muxer = "gif", .encoder = "gif", .most_fps = 50, .most_seconds_per_frame = 600},
    {".y4m",  .abilities = FORMAT_STREAMS},
    {".wav",  .muxer = "wav", .sound_encoder = "pcm_s16le"},
};
// clang-format on

const Format *format_of(const char *path) {
    const char *extension = strcmp(path, "-") == 0 ? ".y4m" : strrchr(path, '.');
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (extension && g_ascii_strcasecmp(extension, formats[i].extension) == 0) return &formats[i];
        g_string_append_printf(known, " %s", formats[i].extension);
    }
    fail(STATUS_BAD_INPUT, "%s: the name must end in one of%s", path, known->str);
    return NULL;
}

bool format_check_rate(const Format *format, Rational rate) {
    double fps = rational_value(rate);
    if (!format->most_fps || (fps <= format->most_fps && fps * format->most_seconds_per_frame >= 1))
        return true;
    return fail(STATUS_BAD_INPUT, "--fps: a %s file plays from 1/%d to %d frames a second", format->extension,
                format->most_seconds_per_frame, format->most_fps);
}
