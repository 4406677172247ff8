// What draws. Everything above this folder sees a device through four headers: this one, texture.h, program.h
// and draw.h. An engine implements them: see engine.h.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A device is asked for by its number or by one of these.
enum {
    DEVICE_AUTO = -1,     // the first GPU that works, or else the native device
    DEVICE_SOFTWARE = -2, // Mesa's llvmpipe
    DEVICE_GPU = -3,
    DEVICE_NATIVE = -4,
    DEVICE_OPENGL = -5, // the first GPU that works, or else the software device. Users cannot name it.
};

typedef struct Device {
    const struct Engine *engine;
    int kind; // DEVICE_SOFTWARE, DEVICE_GPU or DEVICE_NATIVE
    const char *renderer, *version;
    bool has_refused; // see device_fail_for_lack(); whoever acts on it clears it
} Device;

// Tells the drivers, through the environment, how to behave. Call it before any other thread exists.
void devices_configure(void);

// "auto", "native", "software", "gpu" or a number.
bool device_parse(const char *text, int *device);

// The word that device_parse() turns into `device`, which is not a number.
const char *device_name(int device);

// Of OpenGL's devices, which are those with numbers. Fails if there is no driver at all.
bool device_count(int *count);

// Whether the native engine knows this machine's architecture.
bool device_has_native(void);

// The device that draws most like the one that had this `renderer`. NULL, for one that was not recorded, is OpenGL's.
int device_of_renderer(const char *renderer);

// Opening the software device may add to the environment, which other threads must not be reading. This does it early.
void device_expect_software(void);

// A device is used only on the thread that opened it, and closed after all that was made on it is freed.
Device *device_open(int choice);
void device_close(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

// Fails for something that OpenGL can draw and this device cannot. That follows from a program's source alone, so
// it is found when the program is made.
bool device_fail_for_lack(Device *device, const char *lack);

// Waits until all that was asked for is drawn.
void device_finish(Device *device);

// Fails if the device ran out of memory, was reset or refused a call since this was last asked.
bool device_check(Device *device);
