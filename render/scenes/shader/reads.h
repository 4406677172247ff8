// What follows from which uniforms, inputs and channels the passes really read.
#pragma once

#include "scenes/shader/graph.h"

// A dialect connects each of its buffers to every pass. This takes them from those that do not read them, which would
// otherwise seem to have feedback.
bool reads_drop_unread(PassGraph *graph, const Choices *choices);

// Makes optional channels that were given nothing black, unless they are to have stand-ins, and remarks on those and
// on all else that is read and has no value. Fails for a channel that we have no way to fill.
bool reads_settle(PassGraph *graph, const Choices *choices, const SceneRequest *request);
