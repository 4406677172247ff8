// The native engine: compiles full-screen passes for this CPU, and gives the same bytes on every other.
#pragma once

#include "device/device.h"

// What goldens and job records know the engine by. The revision changes only if some shader's picture does.
#define NATIVE_RENDERER "canyon-render native"
#define NATIVE_REVISION "1"

// Whether it knows this machine's architecture.
bool native_is_available(void);

Device *native_open(void);
