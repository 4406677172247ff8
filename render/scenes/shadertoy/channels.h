// Settling what each channel holds: --channel, and the texture files.
#pragma once

#include "scenes/scene.h"
#include "scenes/shadertoy/plan.h"

// Applies the "N=FILE" strings, which may be NULL, reads the textures, and records both in `scene`.
bool channels_resolve(Plan *plan, const GPtrArray *choices, Scene *scene);

// Fails, naming the pass and the channel, and saying how --channel could fill it.
bool fail_for_channel(const Pass *pass, int channel, const char *why);
