// A child process that runs tasks one after another, for a command that must outlive them. A driver that hangs
// keeps every core busy and one that crashes takes its process along, so only a new process is a fresh start.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// Zeroed but for the context, it has no process yet.
typedef struct {
    void *context; // each process starts with a copy of the caller's memory, and keeps its changes to itself
    pid_t process;
    FILE *requests, *replies;
} Worker;

// Runs in the worker's process. Returns its reply, or NULL after fail().
typedef GVariant *WorkerTask(void *context, GVariant *request);

// The task's reply, which the caller unrefs, or NULL with its failure passed on. After a crash or any other
// STATUS_SYSTEM, the next task gets a new process. Takes over a floating `request`. Call it from the main
// thread, while no other but the guard's is running.
GVariant *worker_run(Worker *worker, WorkerTask *task, GVariant *request);

// Ends the process, if there is one. Fails if it does not end well.
bool worker_stop(Worker *worker);
