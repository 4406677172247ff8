#include "device_choice.h"

bool facts_are_native(const Facts *facts) {
    return device_of_renderer(facts->text[FACT_RENDERER]) == DEVICE_NATIVE;
}

const char *engine_name(bool is_native) { return is_native ? "the native engine" : "OpenGL"; }

void stored_work_note(StoredWork *stored, const Facts *facts) {
    if (!stored->has_native && !stored->has_opengl)
        stored->device = device_of_renderer(facts->text[FACT_RENDERER]);
    *(facts_are_native(facts) ? &stored->has_native : &stored->has_opengl) = true;
}

static DeviceChoice choose(const Options *options, int preferred, int fallback) {
    if (options->device != DEVICE_AUTO)
        return (DeviceChoice){.device = options->device, .fallback = DEVICE_SOFTWARE, .is_named = true};
    if (preferred == DEVICE_NATIVE && !device_has_native()) preferred = fallback;
    return (DeviceChoice){.device = preferred, .fallback = fallback};
}

DeviceChoice device_choice_for_render(const Options *options, StoredWork stored) {
    return choose(options, stored.has_native || stored.has_opengl ? stored.device : DEVICE_AUTO,
                  DEVICE_SOFTWARE);
}

// No GPU is used unless asked for, so that a workstation and CI draw the same pictures.
DeviceChoice device_choice_for_golden(const Options *options, const Facts *golden) {
    int opengl = options->device_given ? DEVICE_OPENGL : DEVICE_SOFTWARE;
    return choose(options, !golden || facts_are_native(golden) ? DEVICE_NATIVE : opengl, opengl);
}
