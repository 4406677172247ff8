#include "watch.h"

#include "guard.h"

#include "base/failure.h"
#include "base/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 20 }; // an editor may save in several steps

// Folders are watched, not files, since many editors save by renaming a new file over the old.
typedef struct {
    int folder; // inotify's number for it
    char name[NAME_MAX + 1];
} WatchedFile;

typedef struct {
    int events;         // from inotify
    int files;          // a pipe of the WatchedFiles of a run, which ends with it; -1 between runs
    pid_t run;          // 0 between runs
    GHashTable *wanted; // "FOLDER/NAME" for each of the last run's files
    int64_t started;
} Watch;

static char *key_of(int folder, const char *name) { return g_strdup_printf("%d/%s", folder, name); }

// Called in a run's process before it reads the file, so that no save can fall between the two.
static void watch_path(const Watch *watch, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    WatchedFile file = {.folder = inotify_add_watch(watch->events, folder, IN_CLOSE_WRITE | IN_MOVED_TO)};
    if (file.folder < 0 && errno == ENOSPC)
        notice("cannot watch %s: raise fs.inotify.max_user_watches", folder);
    g_strlcpy(file.name, name, sizeof file.name);
    if (file.folder >= 0 && write(watch->files, &file, sizeof file) < 0) guard_exit(STATUS_SYSTEM);
}

static void watch_file(void *watch, const char *path) {
    g_autofree char *linked = path_real(path);
    watch_path(watch, path);
    if (linked) watch_path(watch, linked);
}

static bool start_run(Watch *watch, const Options *options, bool (*command)(const Options *options)) {
    int ends[2];
    fflush(NULL);
    if (pipe2(ends, O_CLOEXEC) != 0 || (watch->run = guard_fork()) < 0)
        return fail(STATUS_SYSTEM, "cannot start a process: %s", g_strerror(errno));
    bool is_run = watch->run == 0;
    close(ends[!is_run]);
    watch->files = ends[is_run];
    watch->started = g_get_monotonic_time();
    g_hash_table_remove_all(watch->wanted);
    if (!is_run) return true;

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    guard_start();
    files_observe(watch_file, watch);
    guard_exit(command(options) ? STATUS_OK : failure_report());
}

static int reap(Watch *watch) {
    int status = 0;
    close(watch->files);
    waitpid(watch->run, &status, 0);
    watch->files = -1;
    watch->run = 0;
    return status;
}

static void take_file(Watch *watch) {
    WatchedFile file;
    if (read(watch->files, &file, sizeof file) == sizeof file) {
        g_hash_table_add(watch->wanted, key_of(file.folder, file.name));
        return;
    }
    int status = reap(watch);
    if (WIFSIGNALED(status)) notice("the run crashed: %s", strsignal(WTERMSIG(status)));
    notice("%s in %.2f s; watching for changes", status == 0 ? "done" : "failed",
           (double)(g_get_monotonic_time() - watch->started) / G_USEC_PER_SEC);
}

// Returns whether any is of a wanted file.
static bool take_events(const Watch *watch) {
    _Alignas(struct inotify_event) char bytes[1 << 14];
    ssize_t length = read(watch->events, bytes, sizeof bytes);
    bool matters = false;
    for (const char *at = bytes; at < bytes + MAX(length, 0);) {
        const struct inotify_event *event = (const void *)at;
        g_autofree char *key = key_of(event->wd, event->len ? event->name : "");
        matters |= event->mask & IN_Q_OVERFLOW || g_hash_table_contains(watch->wanted, key);
        at += sizeof *event + event->len;
    }
    return matters;
}

// The files that a run has told of are taken first, so that each event meets them all.
static void await_change(Watch *watch) {
    for (bool has_changed = false;;) {
        struct pollfd sources[] = {{.fd = watch->files, .events = POLLIN},
                                   {.fd = watch->events, .events = POLLIN}};
        poll(sources, G_N_ELEMENTS(sources), -1);
        if (sources[0].revents)
            take_file(watch);
        else if (sources[1].revents)
            has_changed = take_events(watch);
        if (has_changed) break;
    }
    if (watch->run && kill(watch->run, SIGTERM) == 0) reap(watch);
    do g_usleep(QUIET_MILLISECONDS * 1000UL);
    while (take_events(watch));
}

bool watch(const Options *options, bool (*command)(const Options *options)) {
    if (options->resume || options->add || g_strcmp0(options->output, "-") == 0)
        return fail(STATUS_BAD_INPUT, "--watch: does not go with --resume, --add or -o -");
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Watch state = {.events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK), .wanted = wanted};
    if (state.events < 0) return fail(STATUS_SYSTEM, "--watch: %s", g_strerror(errno));
    while (start_run(&state, options, command)) await_change(&state);
    close(state.events);
    return false;
}
