#include "write_queue.h"

#include "base/failure.h"

#include <semaphore.h>
#include <stdatomic.h>

struct WriteQueue {
    Sink *sink;
    GThreadPool *pool;
    sem_t room;
    atomic_bool failed;
    Failure failure; // of the first write that failed
};

static void deliver(void *task, void *context) {
    RenderedFrame *rendered = task;
    WriteQueue *queue = context;
    if (!queue->failed && !queue->sink->write(queue->sink, rendered)) {
        Failure failure = failure_take();
        if (atomic_exchange(&queue->failed, true))
            g_free(failure.message);
        else
            queue->failure = failure;
    }
    frame_free(rendered->frame);
    facts_clear(&rendered->facts);
    g_free(rendered);
    sem_post(&queue->room);
}

WriteQueue *write_queue_start(Sink *sink) {
    int threads = (int)MIN(sink->threads, sink->count);
    WriteQueue *queue = g_new0(WriteQueue, 1);
    queue->sink = sink;
    sem_init(&queue->room, false, threads + 1);
    g_autoptr(GError) error = NULL;
    queue->pool = g_thread_pool_new(deliver, queue, threads, true, &error);
    if (error) queue->failed = !fail(STATUS_SYSTEM, "%s; raise the limit (ulimit -u or -v)", error->message);
    return queue;
}

bool write_queue_put(WriteQueue *queue, RenderedFrame rendered) {
    while (sem_wait(&queue->room) != 0) continue;
    RenderedFrame *task = g_new(RenderedFrame, 1);
    *task = rendered;
    if (queue->failed)
        deliver(task, queue); // only frees it
    else
        g_thread_pool_push(queue->pool, task, NULL);
    return !queue->failed;
}

bool write_queue_stop(WriteQueue *queue) {
    if (queue->pool) g_thread_pool_free(queue->pool, false, true);
    bool ok = !queue->failed || failure_adopt(&queue->failure);
    sem_destroy(&queue->room);
    g_free(queue);
    return ok;
}
