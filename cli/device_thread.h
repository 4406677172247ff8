// A device, and the one thread that opens, uses and closes it. No draw or compile can be interrupted, so the
// caller waits for each with a time limit, and goes on without the thread if that runs out.
#pragma once

#include "device/device.h"

typedef struct DeviceThread DeviceThread;

// `device` is as for device_open().
DeviceThread *device_thread_open(int device);

// Returns at once; the thread closes the device in its own time.
void device_thread_close(DeviceThread *thread);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceThread, device_thread_close)

// For its name and version only.
const Device *device_thread_device(const DeviceThread *thread);

typedef struct {
    bool (*run)(Device *device, void *data);
    void *data;
    double seconds;   // the limit for each frame
    const char *name; // of what is drawn, for the message when that runs out
} DeviceTask;

// Runs the task on the thread, and passes on its failure. If time runs out, the thread is stuck for good: it
// may yet use the task's data, which must never be freed, and it takes no more tasks.
bool device_thread_run(DeviceThread *thread, DeviceTask task);
bool device_thread_is_stuck(const DeviceThread *thread);

// For a task of many frames: starts its time limit again.
void device_thread_next_frame(DeviceThread *thread);
