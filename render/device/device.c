#include "device/device.h"

#include "base/failure.h"
#include "device/engine.h"
#include "device/gl/gl.h"

void devices_configure(void) { gl_configure(); }

bool device_parse(const char *text, int *device) {
    static const char *const names[] = {
        [-DEVICE_AUTO] = "auto", [-DEVICE_SOFTWARE] = "software", [-DEVICE_GPU] = "gpu"};
    for (*device = DEVICE_GPU; *device < 0; ++*device)
        if (g_ascii_strcasecmp(text, names[-*device]) == 0) return true;
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, 0, MOST_GL_DEVICES - 1, &number, NULL))
        return fail(STATUS_BAD_INPUT, "'%s' is not auto, software, gpu or a number from --list-devices",
                    text);
    *device = (int)number;
    return true;
}

bool device_count(int *count) { return gl_count(count); }

Device *device_open(int choice) { return gl_open(choice); }

void device_close(Device *device) {
    if (device) device->engine->close(device);
}

void device_finish(Device *device) { device->engine->finish(device); }

bool device_check(Device *device) { return device->engine->check(device); }

bool device_work_and_rehearse(Device *device, DeviceWork *work, DeviceWork *rehearse, void *context) {
    return device->engine->work_and_rehearse(device, work, rehearse, context);
}
