// A scene as plain files. Besides the controls, its directives say what an export's JSON would:
//
//     //! buffer  A trail.glsl           in the Image's file; buffers run in this order
//     //! channel 0 A nearest            in the file of the pass that reads it
//     //! channel 1 wood.png clamp noflip
#pragma once

#include "base/controls.h"
#include "scenes/shadertoy/plan.h"

// Fills an empty plan, and `controls`. A built-in scene's path starts with "shaders/".
bool files_read(const char *path, bool builtin, Plan *plan, Controls *controls);
