// The EGL devices, and an OpenGL 4.5 core context on one of them that needs no display.
#pragma once

#include <epoxy/gl.h>
#include <glib.h>
#include <stdbool.h>

// A device is asked for by its index or by one of these.
enum { DEVICE_AUTO = -1, DEVICE_SOFTWARE = -2, DEVICE_GPU = -3 };

typedef struct Device {
    bool software;
    const char *renderer, *version; // GL_RENDERER and GL_VERSION
    GHashTable *programs;           // all that were compiled here: see program.h
    GMutex programs_lock;
    void *display, *context, *second_context;
} Device;

// Tells the drivers, through the environment, how to behave. Call it before any other thread exists.
void devices_configure(void);

// "auto", "software", "gpu" or an index.
bool device_parse(const char *text, int *device);

// Fails if there is no driver at all.
bool device_count(int *count);

// The context is current on the calling thread until it is closed, which also frees all GL objects.
// DEVICE_AUTO takes the first GPU that works, or else the software device.
Device *device_open(int device);
void device_close(Device *gpu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

// A software driver compiles a shader at its first draw, on the thread that draws, which takes longer than a
// frame. This runs `work` on a second thread, in a context that shares textures and programs but no bindings,
// while this one runs `rehearse` with rasterising off, so that the two compile side by side. On a GPU it just
// runs `work`.
typedef bool GpuWork(void *context);
bool gpu_work_and_rehearse(Device *gpu, GpuWork *work, GpuWork *rehearse, void *context);
static inline bool gpu_is_rehearsing(void) { return glIsEnabled(GL_RASTERIZER_DISCARD); }

// Fails if OpenGL has raised an error since the last call.
bool device_check(Device *device);
