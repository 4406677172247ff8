#pragma once

#include <stdint.h>

// The most bytes this process can hope for: the least of the machine's memory, ulimit -v and its
// container's limit.
int64_t memory_limit(void);

// Has malloc keep the first pictures and textures in huge pages. Touching them a small page at a time is a
// sixth of the time that a still takes. Call it first thing.
void memory_prepare(void);
