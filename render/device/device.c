#include "device/device.h"

#include "base/embedded.h"
#include "base/failure.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

enum { MOST_DEVICES = 64 };

static const char INSTALL_A_DRIVER[] =
    "install Mesa's (Debian: libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0)";

void devices_configure(void) {
    // Mesa warns of each device that it cannot open, even when another will do. The user's own setting wins.
    g_setenv("EGL_LOG_LEVEL", "fatal", false);
}

bool device_parse(const char *text, int *device) {
    static const char *const names[] = {
        [-DEVICE_AUTO] = "auto", [-DEVICE_SOFTWARE] = "software", [-DEVICE_GPU] = "gpu"};
    for (*device = DEVICE_GPU; *device < 0; ++*device)
        if (g_ascii_strcasecmp(text, names[-*device]) == 0) return true;
    guint64 index;
    if (!g_ascii_string_to_unsigned(text, 10, 0, MOST_DEVICES - 1, &index, NULL))
        return fail(STATUS_BAD_INPUT, "'%s' is not auto, software, gpu or a number from --list-devices",
                    text);
    *device = (int)index;
    return true;
}

// libepoxy aborts on a call that nothing provides, so look before each leap.
static bool find_devices(EGLDeviceEXT devices[MOST_DEVICES], int *count) {
    return (dlopen("libEGL.so.1", RTLD_LAZY) &&
            epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
            eglQueryDevicesEXT(MOST_DEVICES, devices, count) && *count > 0) ||
           fail(STATUS_SYSTEM, "no EGL driver: %s", INSTALL_A_DRIVER);
}

bool device_count(int *count) {
    EGLDeviceEXT devices[MOST_DEVICES];
    return find_devices(devices, count);
}

static bool is_software(EGLDeviceEXT device) {
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
}

// What target_fill() draws with. It stays bound.
static void bind_filling_triangle(void) {
    GLuint no_vertices, pipeline; // a core context draws nothing without a vertex array, even an empty one
    glCreateVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    const char *triangle = embedded_text("shaders/film/fill.vert");
    glCreateProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT,
                       glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &triangle));
    glBindProgramPipeline(pipeline);
}

static EGLContext create_context(EGLDisplay display, EGLContext sharing) {
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    return eglBindAPI(EGL_OPENGL_API) ? eglCreateContext(display, EGL_NO_CONFIG_KHR, sharing, attributes)
                                      : NULL;
}

static bool make_current(const Device *gpu, EGLContext context) {
    return eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static Device *try_device(EGLDeviceEXT device) {
    g_autoptr(Device) gpu = g_new0(Device, 1);
    gpu->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gpu->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(gpu->display, NULL, NULL)) return NULL;
    gpu->context = create_context(gpu->display, EGL_NO_CONTEXT);
    if (!gpu->context || !make_current(gpu, gpu->context)) return NULL;

    gpu->software = is_software(device);
    gpu->renderer = (const char *)glGetString(GL_RENDERER);
    gpu->version = (const char *)glGetString(GL_VERSION);
    glDisable(GL_DITHER);
    bind_filling_triangle();
    return g_steal_pointer(&gpu);
}

static Device *try_kind(EGLDeviceEXT *devices, int count, bool software) {
    Device *gpu = NULL;
    for (int i = 0; i < count && !gpu; i++)
        if (is_software(devices[i]) == software) gpu = try_device(devices[i]);
    return gpu;
}

Device *device_open(int device) {
    EGLDeviceEXT devices[MOST_DEVICES];
    int count = 0;
    if (!find_devices(devices, &count)) return NULL;

    Device *gpu = device >= 0 && device < count ? try_device(devices[device]) : NULL;
    if (device == DEVICE_AUTO || device == DEVICE_GPU) gpu = try_kind(devices, count, false);
    if (!gpu && (device == DEVICE_AUTO || device == DEVICE_SOFTWARE)) gpu = try_kind(devices, count, true);
    if (gpu) return gpu;

    if (device >= 0)
        fail(STATUS_SYSTEM, "no device %d with OpenGL 4.5: see --list-devices", device);
    else if (device == DEVICE_GPU)
        fail(STATUS_SYSTEM, "no GPU with OpenGL 4.5: see --list-devices, or use --device software");
    else
        fail(STATUS_SYSTEM, "no software driver with OpenGL 4.5: %s", INSTALL_A_DRIVER);
    return NULL;
}

void device_close(Device *gpu) {
    if (!gpu) return;
    if (gpu->second_context) eglDestroyContext(gpu->display, gpu->second_context);
    if (gpu->context) {
        make_current(gpu, EGL_NO_CONTEXT);
        eglDestroyContext(gpu->display, gpu->context);
    }
    // The display is left initialised: it is shared by every context on its device, and ends with the process.
    g_hash_table_unref(gpu->programs);
    g_free(gpu);
}

typedef struct {
    Device *gpu;
    GpuWork *work;
    void *context;
} Errand;

static void *run_errand(void *data) {
    const Errand *errand = data;
    Device *gpu = errand->gpu;
    if (!gpu->second_context) gpu->second_context = create_context(gpu->display, gpu->context);
    if (!gpu->second_context || !make_current(gpu, gpu->second_context))
        return GINT_TO_POINTER(fail(STATUS_SYSTEM, "the driver has no room for a second context"));
    bool ok = errand->work(errand->context);
    glFinish();
    ok = ok && device_check(NULL);
    eglReleaseThread();
    return GINT_TO_POINTER(ok);
}

bool gpu_work_and_rehearse(Device *gpu, GpuWork *work, GpuWork *rehearse, void *context) {
    Errand errand = {gpu, work, context};
    glFinish();
    GThread *thread = gpu->software ? g_thread_try_new("gpu", run_errand, &errand, NULL) : NULL;
    if (!thread) return work(context);
    glEnable(GL_RASTERIZER_DISCARD);
    bool rehearsed = rehearse(context);
    glDisable(GL_RASTERIZER_DISCARD);
    return g_thread_join(thread) && rehearsed;
}

bool device_check(Device *device G_GNUC_UNUSED) {
    GLenum error = glGetError();
    while (glGetError() != GL_NO_ERROR && error != GL_CONTEXT_LOST) continue;
    if (error == GL_OUT_OF_MEMORY)
        return fail(STATUS_SYSTEM, "the device is out of memory: choose a smaller --size");
    return error == GL_NO_ERROR || fail(STATUS_SYSTEM, "the driver failed with OpenGL error 0x%04x", error);
}
