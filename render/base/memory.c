#include "base/memory.h"

#include "base/cgroup.h"

#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

int64_t memory_limit(void) {
    guint64 limit = (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);

    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0) limit = MIN(limit, address_space.rlim_cur);
    return (int64_t)fmin((double)limit, cgroup_memory_bytes("/"));
}

void memory_prepare(void) {
    enum { HEAP_BYTES = 128 << 20, LARGEST_IN_HEAP = 32 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_ARENA_MAX, 1); // or the thread that draws would get a heap of its own, with small pages
    mallopt(M_TOP_PAD, HEAP_BYTES);
    char *start = sbrk(0);
    void *volatile grows_the_heap = malloc(LARGEST_IN_HEAP / 2);
    madvise(start, (char *)sbrk(0) - start, MADV_HUGEPAGE); // only advice, so it may fail
    free(grows_the_heap);
}
