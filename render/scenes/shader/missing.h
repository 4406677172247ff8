// What becomes of media that a scene names and that could not be found.
#pragma once

#include "scenes/shader/graph.h"

// Those that no code reads become black. The rest get stand-ins if the request allows, or else all are named in one
// failure. The passes must have been translated.
bool missing_media_settle(PassGraph *graph, const Choices *choices, const SceneRequest *request);

// Appends a line for each pass, and one for each of its inputs. Call it before the missing ones are settled.
void graph_describe(const PassGraph *graph, GString *text);
