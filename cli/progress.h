// Progress on stderr: a bar on a terminal, an occasional plain line in a log. Short work shows nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *activity; // such as "rendering"
    int64_t total, done;  // frames
    int64_t started, shown;
} Progress;

Progress progress_start(const char *activity, int64_t total);
void progress_advance(Progress *progress);

// Wipes the bar, so that something else can be printed.
void progress_end(void);

void progress_mute(bool muted);
