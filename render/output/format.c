#include "output/format.h"

#include "base/failure.h"

#include <string.h>

// clang-format off
static const Format formats[] = {
    {".png",  FORMAT_PNG,   NULL,       NULL},
    {".jpg",  FORMAT_JPEG,  NULL,       NULL},
    {".jpeg", FORMAT_JPEG,  NULL,       NULL},
    {".exr",  FORMAT_EXR,   NULL,       NULL},
    {".mp4",  FORMAT_VIDEO, "mp4",      "libx264"},
    {".mkv",  FORMAT_VIDEO, "matroska", "ffv1"},
    {".mov",  FORMAT_VIDEO, "mov",      "prores_ks"},
    {".webm", FORMAT_VIDEO, "webm",     "libvpx-vp9"},
    {".gif",  FORMAT_GIF,   "gif",      "gif"},
    {".y4m",  FORMAT_Y4M,   NULL,       NULL},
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
