#include "device/device.h"

#include "base/failure.h"
#include "device/engine.h"
#include "device/gl/gl.h"
#include "device/native/native.h"

void devices_configure(void) { gl_configure(); }

const char *device_name(int device) {
    static const char *const names[] = {[-DEVICE_AUTO] = "auto",
                                        [-DEVICE_SOFTWARE] = "software",
                                        [-DEVICE_GPU] = "gpu",
                                        [-DEVICE_NATIVE] = "native"};
    return names[-device];
}

bool device_parse(const char *text, int *device) {
    for (*device = DEVICE_NATIVE; *device < 0; ++*device)
        if (g_ascii_strcasecmp(text, device_name(*device)) == 0) return true;
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, 0, MOST_GL_DEVICES - 1, &number, NULL))
        return fail(STATUS_BAD_INPUT,
                    "'%s' is not auto, native, software, gpu or a number from --list-devices", text);
    *device = (int)number;
    return true;
}

bool device_count(int *count) { return gl_count(count); }

bool device_has_native(void) { return native_is_available(); }

void device_expect_software(void) { gl_choose_llvmpipe(); }

int device_of_renderer(const char *renderer) {
    if (renderer && g_str_has_prefix(renderer, NATIVE_RENDERER)) return DEVICE_NATIVE;
    return renderer && g_str_has_prefix(renderer, "llvmpipe") ? DEVICE_SOFTWARE : DEVICE_OPENGL;
}

Device *device_open(int choice) {
    if (choice == DEVICE_NATIVE) return native_open();
    if (choice != DEVICE_AUTO) return gl_open(choice);
    if (!native_is_available()) return gl_open(DEVICE_OPENGL);
    Device *gpu = gl_may_have_gpu() ? gl_open(DEVICE_GPU) : NULL;
    g_free(failure_take().message);
    return gpu ? gpu : native_open();
}

void device_close(Device *device) {
    if (device) device->engine->close(device);
}

bool device_fail_for_lack(Device *device, const char *lack) {
    device->has_refused = true;
    return fail(STATUS_BAD_INPUT, "the native device cannot draw %s", lack);
}

void device_finish(Device *device) { device->engine->finish(device); }

bool device_check(Device *device) { return device->engine->check(device); }
