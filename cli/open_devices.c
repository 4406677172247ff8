#include "open_devices.h"

static DeviceThread **place_for(OpenDevices *devices, int device) {
    return device == DEVICE_NATIVE ? &devices->native : &devices->opengl;
}

DeviceThread *open_devices_get(OpenDevices *devices, int device) {
    DeviceThread *thread = *place_for(devices, device);
    if (!thread) thread = device_thread_open(device);
    if (thread) *place_for(devices, device_thread_device(thread)->kind) = thread;
    devices->failed_to_open = !thread;
    return thread;
}

void open_devices_close(OpenDevices *devices) {
    g_clear_pointer(&devices->native, device_thread_close);
    g_clear_pointer(&devices->opengl, device_thread_close);
}
