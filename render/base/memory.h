#pragma once

#include <stdint.h>

// The most bytes this process can hope for: the least of the machine's memory, ulimit -v and its
// container's limit.
int64_t memory_limit(void);
