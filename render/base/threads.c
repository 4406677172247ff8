#include "base/threads.h"

#include "base/failure.h"

int thread_start(pthread_t *thread, size_t stack_bytes, void *(*run)(void *data), void *data) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    int error = pthread_create(thread, &attributes, run, data);
    pthread_attr_destroy(&attributes);
    return error;
}

bool fail_to_start_thread(int error) {
    return fail(STATUS_SYSTEM, "cannot start a thread: %s; raise the limit (ulimit -u or -v)",
                g_strerror(error));
}
