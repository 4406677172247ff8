#include "device/native/pool.h"

#include "base/processors.h"
#include "base/threads.h"

#include <stdatomic.h>

// With this many runs each, threads finish nearly together however uneven the work is.
enum { RUNS_FOR_EACH_THREAD = 128, STACK_BYTES = 8 << 20 };

typedef struct {
    PoolWork *work;
    void *context;
    int64_t count, run;
    atomic_int_fast64_t next;
} Batch;

struct Pool {
    pthread_t *threads;
    int size;
    GMutex lock;
    GCond posted, left;
    Batch *batch;   // NULL once it has no items to give
    guint64 serial; // of the latest batch
    int numbered, working;
    bool is_ending;
};

static void work_on(Batch *batch, int thread) {
    for (int64_t first; (first = atomic_fetch_add(&batch->next, batch->run)) < batch->count;)
        batch->work(batch->context, first, MIN(first + batch->run, batch->count), thread);
}

static void *serve(void *data) {
    Pool *pool = data;
    g_mutex_lock(&pool->lock);
    int thread = ++pool->numbered;
    for (guint64 seen = 0; !pool->is_ending;) {
        Batch *batch = pool->batch;
        if (!batch || pool->serial == seen) {
            g_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        seen = pool->serial;
        pool->working++;
        g_mutex_unlock(&pool->lock);
        work_on(batch, thread);
        g_mutex_lock(&pool->lock);
        if (--pool->working == 0) g_cond_signal(&pool->left);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_new(void) {
    int wanted = processor_count();
    Pool *pool = g_new0(Pool, 1);
    pool->threads = g_new(pthread_t, wanted);
    pool->size = 1;
    while (pool->size < wanted && thread_start(&pool->threads[pool->size], STACK_BYTES, serve, pool) == 0)
        pool->size++;
    return pool;
}

void pool_free(Pool *pool) {
    g_mutex_lock(&pool->lock);
    pool->is_ending = true;
    g_cond_broadcast(&pool->posted);
    g_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->size; i++) pthread_join(pool->threads[i], NULL);
    g_free(pool->threads);
    g_free(pool);
}

int pool_size(const Pool *pool) { return pool->size; }

void pool_run(Pool *pool, int64_t count, int64_t least, PoolWork *work, void *context) {
    Batch batch = {.work = work,
                   .context = context,
                   .count = count,
                   .run = MAX(least, count / pool->size / RUNS_FOR_EACH_THREAD)};
    g_mutex_lock(&pool->lock);
    pool->batch = &batch;
    pool->serial++;
    if (count > batch.run) g_cond_broadcast(&pool->posted);
    g_mutex_unlock(&pool->lock);

    work_on(&batch, 0);

    g_mutex_lock(&pool->lock);
    pool->batch = NULL;
    while (pool->working > 0) g_cond_wait(&pool->left, &pool->lock);
    g_mutex_unlock(&pool->lock);
}
