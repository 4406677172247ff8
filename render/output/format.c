#include "output/format.h"

#include "base/failure.h"
#include "output/exr_file.h"
#include "output/jpeg_file.h"
#include "output/png_file.h"

#include <string.h>

enum { VIDEO = FORMAT_LOSSY | FORMAT_ANY_CODEC | FORMAT_JOINS };

// clang-format off
static const Format formats[] = {
    {.extension = ".png",  .kind = FORMAT_PNG, .abilities = FORMAT_DEEP,    .picture = &png_codec,  .pixels = PIXELS_8},
    {.extension = ".jpg",  .kind = FORMAT_JPEG, .abilities = FORMAT_LOSSY,   .picture = &jpeg_codec, .pixels = PIXELS_8},
    {.extension = ".jpeg", .kind = FORMAT_JPEG, .abilities = FORMAT_LOSSY,   .picture = &jpeg_codec, .pixels = PIXELS_8},
    {.extension = ".exr",  .kind = FORMAT_EXR,                              .picture = &exr_codec,  .pixels = PIXELS_LINEAR},
    {.extension = ".mp4",  .kind = FORMAT_VIDEO, .abilities = VIDEO,          .muxer = "mp4",         .encoder = "libx264"},
    {.extension = ".mkv",  .kind = FORMAT_VIDEO, .abilities = VIDEO,          .muxer = "matroska",    .encoder = "ffv1"},
    {.extension = ".mov",  .kind = FORMAT_VIDEO, .abilities = VIDEO,          .muxer = "mov",         .encoder = "prores_ks"},
    {.extension = ".webm", .kind = FORMAT_VIDEO, .abilities = VIDEO,          .muxer = "webm",        .encoder = "libvpx-vp9"},
    // A GIF's delays are 16 bits of hundredths of a second, and browsers stretch those under two.
    {.extension = ".gif",  .kind = FORMAT_GIF,                              .muxer = "gif",         .encoder = "gif",
     .most_fps = 50, .most_seconds_per_frame = 600},
    {.extension = ".y4m",  .kind = FORMAT_Y4M, .abilities = FORMAT_STREAMS},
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
