#include "conveyor.h"

#include "base/failure.h"

#include <semaphore.h>
#include <stdatomic.h>

struct Conveyor {
    Sink *sink;
    GThreadPool *pool;
    sem_t room;
    atomic_bool failed;
    Failure failure; // of the first write that failed
};

static void deliver(void *task, void *context) {
    Print *print = task;
    Conveyor *conveyor = context;
    if (!conveyor->failed && !conveyor->sink->write(conveyor->sink, print)) {
        Failure failure = failure_take();
        if (atomic_exchange(&conveyor->failed, true))
            g_free(failure.message);
        else
            conveyor->failure = failure;
    }
    frame_free(print->frame);
    facts_clear(&print->facts);
    g_free(print);
    sem_post(&conveyor->room);
}

Conveyor *conveyor_start(Sink *sink) {
    int threads = (int)MIN(sink->threads, sink->count);
    Conveyor *conveyor = g_new0(Conveyor, 1);
    conveyor->sink = sink;
    sem_init(&conveyor->room, false, threads + 1);
    g_autoptr(GError) error = NULL;
    conveyor->pool = g_thread_pool_new(deliver, conveyor, threads, true, &error);
    if (error)
        conveyor->failed = !fail(STATUS_SYSTEM, "%s; raise the limit (ulimit -u or -v)", error->message);
    return conveyor;
}

bool conveyor_put(Conveyor *conveyor, Print print) {
    while (sem_wait(&conveyor->room) != 0) continue;
    Print *task = g_new(Print, 1);
    *task = print;
    if (conveyor->failed)
        deliver(task, conveyor); // only frees it
    else
        g_thread_pool_push(conveyor->pool, task, NULL);
    return !conveyor->failed;
}

bool conveyor_stop(Conveyor *conveyor) {
    if (conveyor->pool) g_thread_pool_free(conveyor->pool, false, true);
    bool ok = !conveyor->failed || failure_adopt(&conveyor->failure);
    sem_destroy(&conveyor->room);
    g_free(conveyor);
    return ok;
}
