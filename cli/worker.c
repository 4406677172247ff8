#include "worker.h"

#include "guard.h"

#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// The three fields of a Failure, then the task's reply if it has one.
#define REPLY_TYPE "(ibaymv)"

static bool send_value(FILE *pipe, GVariant *floating) {
    g_autoptr(GVariant) value = g_variant_ref_sink(floating);
    size_t length = g_variant_get_size(value);
    fwrite(&length, sizeof length, 1, pipe);
    fwrite(g_variant_get_data(value), 1, length, pipe);
    return fflush(pipe) == 0 && !ferror(pipe);
}

// NULL if the other process has gone.
static GVariant *receive_value(FILE *pipe, const GVariantType *type) {
    size_t length;
    if (fread(&length, sizeof length, 1, pipe) != 1) return NULL;
    void *bytes = g_malloc(length);
    if (fread(bytes, 1, length, pipe) == length)
        return g_variant_ref_sink(g_variant_new_from_data(type, bytes, length, true, g_free, bytes));
    g_free(bytes);
    return NULL;
}

// Both processes are copies of one program, so a task's address means the same in each.
static bool serve_one(const Worker *worker) {
    WorkerTask *task;
    if (fread(&task, sizeof task, 1, worker->requests) != 1) return false;
    g_autoptr(GVariant) boxed = receive_value(worker->requests, G_VARIANT_TYPE_VARIANT);
    if (!boxed) return false;
    g_autoptr(GVariant) request = g_variant_get_variant(boxed);
    GVariant *reply = task(worker->context, request);
    Failure failure = failure_take();
    g_autofree char *message = failure.message;
    return send_value(worker->replies, g_variant_new("(ib^aymv)", failure.status, failure.located,
                                                     message ? message : "", reply));
}

static void close_pipe(const int ends[2]) {
    close(ends[0]);
    close(ends[1]);
}

static FILE *keep_end(const int ends[2], bool writing) {
    close(ends[!writing]);
    return fdopen(ends[writing], writing ? "w" : "r");
}

static bool start_process(Worker *worker) {
    int requests[2] = {-1, -1}, replies[2] = {-1, -1};
    pid_t parent = getpid();
    fflush(NULL); // or both processes would write what is waiting
    pid_t process = pipe2(requests, O_CLOEXEC) == 0 && pipe2(replies, O_CLOEXEC) == 0 ? guard_fork() : -1;
    if (process < 0) {
        fail(STATUS_SYSTEM, "cannot start a process: %s; raise the limit (ulimit -u or -n)",
             g_strerror(errno));
        close_pipe(requests);
        close_pipe(replies);
        return false;
    }
    worker->process = process;
    worker->requests = keep_end(requests, process > 0);
    worker->replies = keep_end(replies, process == 0);
    if (process > 0) return true;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (getppid() == parent && serve_one(worker)) continue;
    guard_exit(STATUS_OK);
}

bool worker_stop(Worker *worker) {
    if (!worker->process) return true;
    fclose(worker->requests); // which tells it to end
    fclose(worker->replies);
    int status = 0;
    waitpid(worker->process, &status, 0);
    *worker = (Worker){.context = worker->context};
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return fail(STATUS_SYSTEM, "the process that draws was killed, perhaps for lack of memory");
    if (WIFSIGNALED(status))
        return fail(STATUS_SYSTEM, "the process that draws crashed: %s", strsignal(WTERMSIG(status)));
    return status == 0 || fail(STATUS_SYSTEM, "the process that draws exited with %d", WEXITSTATUS(status));
}

GVariant *worker_run(Worker *worker, WorkerTask *task, GVariant *request) {
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    if (!worker->process && !start_process(worker)) return NULL;
    fwrite(&task, sizeof task, 1, worker->requests);
    g_autoptr(GVariant) answer = send_value(worker->requests, g_variant_new_variant(held))
                                     ? receive_value(worker->replies, G_VARIANT_TYPE(REPLY_TYPE))
                                     : NULL;
    if (!answer) {
        if (worker_stop(worker)) fail(STATUS_SYSTEM, "the process that draws ended before its work was done");
        return NULL;
    }

    int status;
    gboolean located;
    char *message;
    GVariant *reply;
    g_variant_get(answer, "(ib^aymv)", &status, &located, &message, &reply);
    failure_adopt(&(Failure){.status = status, .located = located, .message = message});
    if (status == STATUS_SYSTEM) worker_stop(worker);
    return reply;
}
