// Finding EGL's devices and making contexts on them.
#include "device/gl/gl.h"

#include "base/failure.h"
#include "device/gl/objects.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <string.h>

static const char INSTALL_A_DRIVER[] =
    "install Mesa's (Debian: libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0)";

typedef struct {
    EGLDeviceEXT handles[MOST_GL_DEVICES];
    int count;
} EglDevices;

void gl_configure(void) {
    // Mesa warns of each device that it cannot open, even when another will do. The user's own setting wins.
    g_setenv("EGL_LOG_LEVEL", "fatal", false);
}

// libepoxy aborts on a call that nothing provides, so each step is checked before the next.
static bool find_devices(EglDevices *devices) {
    bool enumerates = dlopen("libEGL.so.1", RTLD_LAZY) &&
                      epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device");
    if (!enumerates || !eglQueryDevicesEXT(MOST_GL_DEVICES, devices->handles, &devices->count))
        devices->count = 0;
    return devices->count > 0 || fail(STATUS_SYSTEM, "no EGL driver: %s", INSTALL_A_DRIVER);
}

bool gl_count(int *count) {
    EglDevices devices;
    bool found = find_devices(&devices);
    *count = devices.count;
    return found;
}

// Mesa's device that has no kernel driver behind it. It is llvmpipe unless the environment or WSL chooses another.
static bool is_mesas_own(EGLDeviceEXT handle) {
    const char *extensions = eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS);
    return extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
}

bool gl_may_have_gpu(void) {
    const char *driver = g_getenv("GALLIUM_DRIVER");
    if ((driver && strcmp(driver, "llvmpipe") != 0) || g_file_test("/dev/dxg", G_FILE_TEST_EXISTS))
        return true;
    return g_file_test("/dev/dri", G_FILE_TEST_EXISTS) || g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS);
}

// Some drivers abort the process on a GPU reset unless the context asked to be told of one. Not all can tell.
static EGLContext create_context(EGLDisplay display) {
    static const EGLint attributes[] = {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                        EGL_LOSE_CONTEXT_ON_RESET, //
                                        EGL_CONTEXT_MAJOR_VERSION,
                                        4,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        5,
                                        EGL_NONE};
    if (!eglBindAPI(EGL_OPENGL_API)) return NULL;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context ? context : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes + 2);
}

static bool make_current(const GlDevice *gl, EGLContext context) {
    return eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

// The display stays initialised: every context on its device shares it, and it ends with the process.
static void gl_close(Device *device) {
    GlDevice *gl = gl_device(device);
    g_queue_clear_full(&gl->idle_programs, gl_code_free);
    if (gl->context) {
        make_current(gl, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
    }
    g_free(gl);
}

static const Engine ENGINE = {
    .close = gl_close,
    .finish = gl_finish,
    .check = gl_check,
    .texture_new = gl_texture_new,
    .texture_free = gl_texture_free,
    .texture_write = gl_texture_write,
    .texture_clear = gl_texture_clear,
    .texture_update_mipmaps = gl_texture_update_mipmaps,
    .texture_read = gl_texture_read,
    .program_compile = gl_program_compile,
    .program_release = gl_program_release,
    .draw = gl_draw,
};

// Only the renderer's name says what a device is: a virtual machine's "hardware" may be llvmpipe.
static Device *try_device(EGLDeviceEXT handle) {
    GlDevice *gl = g_new0(GlDevice, 1);
    g_autoptr(Device) device = &gl->device;
    device->engine = &ENGINE;
    gl->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handle, NULL);
    if (!eglInitialize(gl->display, NULL, NULL)) return NULL;
    if (!(gl->context = create_context(gl->display))) {
        eglTerminate(gl->display); // so that another driver can be tried
        return NULL;
    }
    if (!make_current(gl, gl->context)) return NULL;

    device->renderer = (const char *)glGetString(GL_RENDERER);
    device->version = (const char *)glGetString(GL_VERSION);
    device->kind = g_str_has_prefix(device->renderer, "llvmpipe") ? DEVICE_SOFTWARE : DEVICE_GPU;
    gl_prepare(gl);
    return g_steal_pointer(&device);
}

void gl_choose_llvmpipe(void) { g_setenv("GALLIUM_DRIVER", "llvmpipe", true); }

static Device *try_llvmpipe(EGLDeviceEXT handle) {
    if (!is_mesas_own(handle)) return NULL;
    gl_choose_llvmpipe();
    return try_device(handle);
}

static Device *open_software(const EglDevices *devices) {
    Device *device = NULL;
    for (int i = 0; i < devices->count && !device; i++) device = try_llvmpipe(devices->handles[i]);
    if (!device) fail(STATUS_SYSTEM, "no software driver with OpenGL 4.5: %s", INSTALL_A_DRIVER);
    return device;
}

// Mesa lists its own device last. If that turns out to be llvmpipe, it is what DEVICE_OPENGL would open next.
static Device *open_gpu(const EglDevices *devices, int choice) {
    for (int i = 0; i < devices->count; i++) {
        g_autoptr(Device) device = try_device(devices->handles[i]);
        bool will_do = choice == DEVICE_OPENGL && i == devices->count - 1;
        if (device && (device->kind == DEVICE_GPU || will_do)) return g_steal_pointer(&device);
    }
    if (choice == DEVICE_OPENGL) return open_software(devices);
    fail(STATUS_SYSTEM, "no GPU with OpenGL 4.5: see --list-devices, or use --device software");
    return NULL;
}

static Device *open_numbered(const EglDevices *devices, int number) {
    Device *device = number < devices->count ? try_device(devices->handles[number]) : NULL;
    if (!device && number < devices->count) device = try_llvmpipe(devices->handles[number]);
    if (!device) fail(STATUS_SYSTEM, "no device %d with OpenGL 4.5: see --list-devices", number);
    return device;
}

Device *gl_open(int choice) {
    EglDevices devices;
    if (!find_devices(&devices)) return NULL;
    if (choice >= 0) return open_numbered(&devices, choice);
    return choice == DEVICE_SOFTWARE ? open_software(&devices) : open_gpu(&devices, choice);
}
