#include "progress.h"

#include <glib.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, BAR_INTERVAL = G_USEC_PER_SEC / 5, LOG_INTERVAL = 10 * G_USEC_PER_SEC };

static const char WIPE_LINE[] = "\r\033[K";

static bool progress_muted;
static atomic_bool bar_on_screen;

Progress progress_start(const char *activity, int64_t total) {
    int64_t now = g_get_monotonic_time();
    return (Progress){.activity = activity, .total = total, .started = now, .shown = now};
}

void progress_advance(Progress *progress) {
    progress->done++;
    int64_t now = g_get_monotonic_time();
    bool terminal = isatty(STDERR_FILENO);
    if (progress_muted || now - progress->shown < (terminal ? BAR_INTERVAL : LOG_INTERVAL)) return;
    progress->shown = now;

    double speed = (double)progress->done * G_USEC_PER_SEC / (double)(now - progress->started);
    int64_t left = (int64_t)((double)(progress->total - progress->done) / speed + 0.5);
    g_autofree char *figures =
        g_strdup_printf("%" PRId64 "/%" PRId64 " frames, %.1f fps, %" PRId64 ":%02" PRId64 " left",
                        progress->done, progress->total, speed, left / 60, left % 60);
    if (terminal) {
        g_autofree char *bar = g_strnfill(BAR_WIDTH * progress->done / progress->total, '#');
        fprintf(stderr, "%s%s [%-*s] %s", WIPE_LINE, progress->activity, BAR_WIDTH, bar, figures);
        bar_on_screen = true;
    } else {
        fprintf(stderr, "canyon-render: %s: %s\n", progress->activity, figures);
    }
}

void progress_end(void) {
    if (atomic_exchange(&bar_on_screen, false)) fputs(WIPE_LINE, stderr);
}

void progress_mute(bool muted) { progress_muted = muted; }
