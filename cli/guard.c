#include "guard.h"

#include "progress.h"

#include "base/threads.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define SIGNAL_TO_PAUSE SIGRTMIN // ends the guard's thread alone

static sigset_t awaited_signals;
static pthread_t guard;

static void *await_signal(void *unused G_GNUC_UNUSED) {
    int caught;
    sigwait(&awaited_signals, &caught);
    if (caught == SIGNAL_TO_PAUSE) return NULL;

    atomic_files_abandon();
    progress_end();
    // Dying of the signal, not just exiting, tells a calling shell to stop its loop too.
    signal(caught, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &awaited_signals, NULL);
    raise(caught);
    _exit(128 + caught);
}

static void start_thread(void) {
    int error = pthread_create(&guard, NULL, await_signal, NULL);
    if (!error) return;
    fail_to_start_thread(error);
    atomic_files_abandon();
    guard_exit(failure_report());
}

// If stderr is closed at the start, the next file opened would get its number, and our messages.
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
    signal(SIGCHLD, SIG_DFL); // if it came ignored, nobody could learn how a child ended

    sigemptyset(&awaited_signals);
    sigaddset(&awaited_signals, SIGNAL_TO_PAUSE);
    sigaddset(&awaited_signals, SIGINT);
    sigaddset(&awaited_signals, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&awaited_signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &awaited_signals, NULL);
    start_thread();
}

pid_t guard_fork(void) {
    pthread_kill(guard, SIGNAL_TO_PAUSE);
    pthread_join(guard, NULL);
    pid_t process = fork();
    int error = errno;
    if (process != 0) start_thread();
    errno = error;
    return process;
}

void guard_exit(Status status) {
    fflush(stdout);
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    _Exit(status);
}
