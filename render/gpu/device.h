// The EGL devices, and an OpenGL 4.5 core context on one of them that needs no display.
#pragma once

#include <epoxy/gl.h>
#include <glib.h>
#include <stdbool.h>

// A device is asked for by its index or by one of these.
enum { DEVICE_AUTO = -1, DEVICE_SOFTWARE = -2, DEVICE_GPU = -3 };

typedef struct Gpu {
    bool software;
    const char *renderer, *version; // GL_RENDERER and GL_VERSION
    GHashTable *programs;           // all that were compiled here: see program.h
    void *display, *context;
} Gpu;

// Tells the drivers, through the environment, how to behave. Call it before any other thread exists.
void devices_configure(void);

// "auto", "software", "gpu" or an index.
bool device_parse(const char *text, int *device);

// Fails if there is no driver at all.
bool device_count(int *count);

// The context is current on the calling thread until it is closed, which also frees all GL objects.
// DEVICE_AUTO takes the first GPU that works, or else the software device.
Gpu *gpu_open(int device);
void gpu_close(Gpu *gpu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gpu, gpu_close)

// Fails if OpenGL has raised an error since the last call.
bool gpu_check(void);
