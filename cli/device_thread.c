#include "device_thread.h"

#include "base/failure.h"
#include "base/threads.h"

#include <math.h>
#include <stdatomic.h>

enum { TICKS_PER_SECOND = 10, STACK_BYTES = 8 << 20 }; // drivers' compilers expect a main thread's stack

struct DeviceThread {
    int choice;
    Device *device;
    GAsyncQueue *tasks, *results; // each holds the thread itself, as a sign that the field below is ready
    DeviceTask task;              // one with nothing to run ends the thread
    bool succeeded;
    Failure failure;
    atomic_long ticks; // counted, not read off a clock, so that time spent suspended is forgiven
    bool stuck;
};

static void device_thread_free(DeviceThread *thread) {
    device_close(thread->device);
    g_async_queue_unref(thread->tasks);
    g_async_queue_unref(thread->results);
    g_free(thread->failure.message);
    g_free(thread);
}

static void *serve(void *data) {
    DeviceThread *thread = data;
    while (g_async_queue_pop(thread->tasks) && thread->task.run) {
        thread->succeeded = thread->task.run(thread->device, thread->task.data);
        thread->failure = failure_take();
        g_async_queue_push(thread->results, thread);
    }
    device_thread_free(thread);
    return NULL;
}

static bool start_serving(DeviceThread *thread) {
    pthread_t server;
    int error = thread_start(&server, STACK_BYTES, serve, thread);
    if (!error) pthread_detach(server);
    return !error || fail_to_start_thread(error);
}

static bool open_device(Device *none G_GNUC_UNUSED, void *data) {
    DeviceThread *thread = data;
    thread->device = device_open(thread->choice);
    return thread->device != NULL;
}

DeviceThread *device_thread_open(int device) {
    DeviceThread *thread = g_new(DeviceThread, 1);
    *thread = (DeviceThread){.choice = device, .tasks = g_async_queue_new(), .results = g_async_queue_new()};
    if (!start_serving(thread)) {
        device_thread_free(thread);
        return NULL;
    }
    if (device_thread_run(thread, (DeviceTask){.run = open_device, .data = thread, .seconds = INFINITY}))
        return thread;
    device_thread_close(thread);
    return NULL;
}

void device_thread_close(DeviceThread *thread) {
    if (!thread || thread->stuck) return;
    thread->task = (DeviceTask){0};
    GAsyncQueue *tasks = g_async_queue_ref(thread->tasks); // the thread may free it before the push returns
    g_async_queue_push(tasks, thread);
    g_async_queue_unref(tasks);
}

const Device *device_thread_device(const DeviceThread *thread) { return thread->device; }

bool device_thread_run(DeviceThread *thread, DeviceTask task) {
    g_assert(!thread->stuck);
    thread->task = task;
    device_thread_next_frame(thread);
    g_async_queue_push(thread->tasks, thread);
    while (!g_async_queue_timeout_pop(thread->results, G_USEC_PER_SEC / TICKS_PER_SECOND)) {
        thread->stuck = (double)thread->ticks++ >= task.seconds * TICKS_PER_SECOND;
        if (thread->stuck)
            return fail(STATUS_SYSTEM,
                        "%s: a frame took over %g s; look for an endless loop, or raise --timeout", task.name,
                        task.seconds);
    }
    failure_adopt(&thread->failure);
    return thread->succeeded;
}

bool device_thread_is_stuck(const DeviceThread *thread) { return thread->stuck; }

void device_thread_next_frame(DeviceThread *thread) { thread->ticks = 0; }
