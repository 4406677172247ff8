#include "base/processors.h"

#include "base/cgroup.h"

#include <math.h>
#include <sched.h>

enum { MOST_PROCESSORS = 8192 }; // that Linux can be built for

int processor_count(void) {
    cpu_set_t allowed[MOST_PROCESSORS / CPU_SETSIZE] = {0};
    sched_getaffinity(0, sizeof allowed, allowed);
    return (int)fmax(1, fmin(CPU_COUNT_S(sizeof allowed, allowed), ceil(cgroup_processors("/"))));
}
