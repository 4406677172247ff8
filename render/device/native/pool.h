// A thread for each core that the process may use, the caller's among them.
#pragma once

#include <stdint.h>

typedef struct Pool Pool;

// With fewer threads than that, if no more can be had.
Pool *pool_new(void);
void pool_free(Pool *pool);
int pool_size(const Pool *pool);

// Does items `first` to `end` - 1. No two calls at once have the same `thread`, which is below the pool's size.
typedef void PoolWork(void *context, int64_t first, int64_t end, int thread);

// Returns when all `count` items are done. Threads take them in runs of at least `least`.
void pool_run(Pool *pool, int64_t count, int64_t least, PoolWork *work, void *context);
