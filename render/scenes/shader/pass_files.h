// A scene as plain files. Besides the controls, its directives say what an export's JSON would:
//
//     //! buffer  A trail.glsl           in the Image's file; buffers run in this order
//     //! channel 0 A nearest            in the file of the pass that reads it
//     //! channel 1 wood.png clamp noflip
#pragma once

#include "base/controls.h"
#include "scenes/shader/graph.h"

// Fills an empty graph, and `controls`. A built-in scene's path starts with "shaders/".
bool pass_files_read(const char *path, bool builtin, PassGraph *graph, Controls *controls);
