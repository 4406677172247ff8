#include "guard.h"

#include "progress.h"

#include "base/failure.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { TICKS_PER_SECOND = 10 };

static sigset_t stopping_signals;

static GMutex lock;
static const char *watched; // interned; NULL while nothing is
static double allowed_seconds;
static int ticks; // counted, not read off a clock, so time spent suspended is forgiven

static bool overdue(void) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!watched || ticks++ < allowed_seconds * TICKS_PER_SECOND) return false;
    fail(STATUS_SYSTEM, "%s: a frame took over %g s; look for an endless loop, or raise --timeout", watched,
         allowed_seconds);
    return true;
}

static void *keep_watch(void *unused G_GNUC_UNUSED) {
    const struct timespec tick = {.tv_nsec = 1000000000 / TICKS_PER_SECOND};
    int caught;
    do caught = sigtimedwait(&stopping_signals, NULL, &tick);
    while (caught < 0 && (errno != EAGAIN || !overdue()));

    atomic_files_abandon();
    progress_end();
    if (caught < 0) _exit(failure_report());
    // Dying of the signal, not just exiting, tells a calling shell to stop its loop too.
    signal(caught, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &stopping_signals, NULL);
    raise(caught);
    _exit(128 + caught);
}

// If stderr came closed, the next file to be opened would take its place, and be sent our messages.
static void occupy_standard_streams(void) {
    int descriptor;
    do descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) close(descriptor);
}

void guard_start(void) {
    occupy_standard_streams();

    // A write then fails with an error that can be reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    sigemptyset(&stopping_signals);
    sigaddset(&stopping_signals, SIGINT);
    sigaddset(&stopping_signals, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&stopping_signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stopping_signals, NULL);
    g_thread_unref(g_thread_new("guard", keep_watch, NULL));
}

void guard_watch(double seconds, const char *what) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    watched = g_intern_string(what);
    allowed_seconds = seconds;
    ticks = 0;
}

void guard_release(void) { guard_watch(0, NULL); }
