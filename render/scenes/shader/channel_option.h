// --channel: the user's own choice of what a channel holds.
#pragma once

#include "scenes/shader/graph.h"

// Applies the "N=FILE" and "NAME=FILE" strings, which may be NULL, and appends them to `arguments` in a fixed order.
bool channel_option_apply(PassGraph *graph, const GPtrArray *options, GString *arguments);

// Gives `file`, which may be NULL, to every channel that holds sound. Returns whether there was any.
bool audio_option_apply(PassGraph *graph, const char *file, GString *arguments);
