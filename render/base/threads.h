#pragma once

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

// Starts a thread that can be joined, with a stack of that size. Returns 0, or else an errno value.
int thread_start(pthread_t *thread, size_t stack_bytes, void *(*run)(void *data), void *data);

// Fails for such a value.
bool fail_to_start_thread(int error);
