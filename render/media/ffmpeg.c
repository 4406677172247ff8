#include "media/ffmpeg.h"

Ffmpeg ffmpeg;

static _Thread_local char last_error[256];

// FFmpeg's messages are kept, not printed, so that a failure is reported in one line.
G_GNUC_PRINTF(3, 0)
static void on_log(void *source G_GNUC_UNUSED, int level, const char *format, va_list arguments) {
    if (level <= AV_LOG_ERROR) g_vsnprintf(last_error, sizeof last_error, format, arguments);
}

// A major version is one binary interface. libavformat brings libavcodec and libavutil with it.
static Library library = {
    .files = {"libavformat.so." G_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR),
              "libswscale.so." G_STRINGIFY(LIBSWSCALE_VERSION_MAJOR),
              "libswresample.so." G_STRINGIFY(LIBSWRESAMPLE_VERSION_MAJOR)},
    .names = LIBRARY_NAMES(FFMPEG_FUNCTIONS),
    .pointers = &ffmpeg,
    .purpose = "video or sound",
    .package = "ffmpeg",
};

bool ffmpeg_load(void) {
    if (!library_load(&library)) return false;
    ffmpeg.av_log_set_callback(on_log);
    return true;
}

const char *ffmpeg_reason(int error) {
    if (!*last_error) ffmpeg.av_strerror(error, last_error, sizeof last_error);
    const char *reason = g_intern_string(g_strstrip(g_strdelimit(last_error, "\n", ' ')));
    *last_error = '\0';
    return reason;
}
