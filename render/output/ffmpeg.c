#include "output/ffmpeg.h"

#include "base/failure.h"

#include <dlfcn.h>

Ffmpeg ffmpeg;

static _Thread_local char last_complaint[256];

// FFmpeg prints nothing: an error of ours is one line.
G_GNUC_PRINTF(3, 0)
static void on_log(void *source G_GNUC_UNUSED, int level, const char *format, va_list arguments) {
    if (level <= AV_LOG_ERROR) g_vsnprintf(last_complaint, sizeof last_complaint, format, arguments);
}

static bool fail_to_load(void) {
    return fail(STATUS_SYSTEM, "video needs FFmpeg's libraries: %s; install the ffmpeg package", dlerror());
}

bool ffmpeg_load(void) {
    static bool loaded;
    if (loaded) return true;

    // A major version is one binary interface. libavformat brings libavcodec and libavutil with it.
    void *format = dlopen("libavformat.so." G_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR), RTLD_LAZY);
    void *scale = format ? dlopen("libswscale.so." G_STRINGIFY(LIBSWSCALE_VERSION_MAJOR), RTLD_LAZY) : NULL;
    if (!scale) return fail_to_load();
#define FIND(name)                                                                                           \
    if (!(ffmpeg.name = dlsym(g_str_has_prefix(#name, "sws_") ? scale : format, #name)))                     \
        return fail_to_load();
    FFMPEG_FUNCTIONS(FIND)
    ffmpeg.av_log_set_callback(on_log);
    return loaded = true;
}

const char *ffmpeg_reason(int error) {
    if (!*last_complaint) ffmpeg.av_strerror(error, last_complaint, sizeof last_complaint);
    const char *reason = g_intern_string(g_strstrip(g_strdelimit(last_complaint, "\n", ' ')));
    *last_complaint = '\0';
    return reason;
}
