#include "device/native/native.h"

#include "device/native/objects.h"

static void native_close(Device *device) {
    NativeDevice *native = native_device(device);
    for (size_t i = 0; i < G_N_ELEMENTS(native->halvers); i++) program_free(native->halvers[i]);
    pool_free(native->pool);
    g_free(native->failure.message);
    g_free(native);
}

static bool native_check(Device *device) {
    Failure *failure = &native_device(device)->failure;
    return !failure->message || failure_adopt(failure);
}

static const Engine ENGINE = {
    .close = native_close,
    .finish = native_finish,
    .check = native_check,
    .texture_new = native_texture_new,
    .texture_free = native_texture_free,
    .texture_write = native_texture_write,
    .texture_clear = native_texture_clear,
    .texture_update_mipmaps = native_texture_update_mipmaps,
    .texture_read = native_texture_read,
    .program_compile = native_program_compile,
    .program_release = native_program_release,
    .draw = native_draw,
};

bool native_is_available(void) { return cpu_is_known(); }

Device *native_open(void) {
    const Cpu *cpu = cpu_detect();
    if (!cpu) return NULL;
    NativeDevice *native = g_new(NativeDevice, 1);
    *native = (NativeDevice){
        .device = {.engine = &ENGINE,
                   .kind = DEVICE_NATIVE,
                   .renderer = NATIVE_RENDERER,
                   .version = NATIVE_REVISION},
        .cpu = cpu,
        .pool = pool_new(),
    };
    return &native->device;
}
