// The fighter, for a device that draws no triangles. The software device draws it, on a thread of its own and while
// the terrain is being drawn, and only the pixels within its bounds pass between the two.
#pragma once

#include "scenes/canyon/passes.h"

typedef struct Overlay Overlay;

// Starts to open the software device.
Overlay *overlay_new(Device *device, const Choices *choices);
void overlay_free(Overlay *overlay);

// The renderer's name and version of that device, which last as long as the overlay. Waits until it is open.
const Device *overlay_device(Overlay *overlay);

// Starts to draw the fighter for a picture of that size. `world` must last until the overlay is awaited.
bool overlay_begin(Overlay *overlay, const World *world, Size picture);
bool overlay_await(Overlay *overlay);

// Lays what was drawn over the target, where the rock does not hide it.
bool overlay_apply(Overlay *overlay, const Texture *rock_depth, Texture *target);
