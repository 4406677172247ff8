#pragma once

#include <stdint.h>

// The most bytes that this process can use: the least of the machine's memory, ulimit -v and the limits of its
// control groups.
int64_t memory_limit(void);

// Makes malloc put the first pictures and textures in huge pages, since faulting them in by small pages takes a
// sixth of a still's time. Call it at the start of main().
void memory_prepare(void);
