// The devices that a process has open: at most one for each engine, opened when a job first needs it.
#pragma once

#include "device_thread.h"

// Zeroed, it has none.
typedef struct {
    DeviceThread *native, *opengl;
    bool failed_to_open; // the fault is then the machine's, and no job's
} OpenDevices;

// `device` is as for device_open(). Once an OpenGL device is open, it stands for all the others.
DeviceThread *open_devices_get(OpenDevices *devices, int device);

void open_devices_close(OpenDevices *devices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenDevices, open_devices_close)
