// Which device draws a job. Engines round differently, and a hash such as fract(sin(x)) makes that another picture.
// So work that continues or is compared with stored work is drawn as that was, unless the user names a device.
#pragma once

#include "options.h"

#include "device/device.h"
#include "image/facts.h"

// Each device is as for device_open().
typedef struct {
    int device;
    int fallback; // for a job that the native device refuses
    bool is_named;
} DeviceChoice;

// What drew the frames that a job already has. Zeroed, it has none.
typedef struct {
    int device; // that drew the first one noted
    bool has_native, has_opengl;
} StoredWork;

bool facts_are_native(const Facts *facts);
const char *engine_name(bool is_native);

void stored_work_note(StoredWork *stored, const Facts *facts);

DeviceChoice device_choice_for_render(const Options *options, StoredWork stored);

// `golden` is NULL if there is none yet.
DeviceChoice device_choice_for_golden(const Options *options, const Facts *golden);
