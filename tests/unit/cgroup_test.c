#include "unit.h"

#include "base/cgroup.h"
#include "base/processors.h"

#include <ftw.h>
#include <sched.h>
#include <stdio.h>

#define V2_MOUNT "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

static int make_root(void **state) { return (*state = g_dir_make_tmp("cgroup-XXXXXX", NULL)) ? 0 : -1; }

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                        struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

static int remove_root(void **state) {
    g_autofree char *root = *state;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *root, const char *name, const char *text) {
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void assert_limits(const char *root, double bytes, double processors) {
    assert_true(cgroup_memory_bytes(root) == bytes);
    assert_true(cgroup_processors(root) == processors);
}

static void the_tightest_of_nested_v2_groups_holds(void **state) {
    const char *root = *state;
    assert_limits(root, INFINITY, INFINITY);
    put(root, "proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n" V2_MOUNT);
    put(root, "proc/self/cgroup", "0::/slurm/job:7/step\n");
    put(root, "sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n");
    put(root, "sys/fs/cgroup/slurm/job:7/step/cpu.max", "max 100000\n");
    put(root, "sys/fs/cgroup/slurm/job:8/memory.max", "1\n");
    assert_limits(root, INFINITY, INFINITY);
    put(root, "sys/fs/cgroup/slurm/memory.max", "9000000000\n");
    put(root, "sys/fs/cgroup/slurm/cpu.max", "125000 50000\n");
    put(root, "sys/fs/cgroup/slurm/job:7/memory.max", "5000000000\n");
    put(root, "sys/fs/cgroup/slurm/job:7/cpu.max", "400000 100000\n");
    assert_limits(root, 5e9, 2.5);
}

static void each_v1_controller_has_its_own_groups(void **state) {
    const char *root = *state;
    put(root, "proc/self/mountinfo",
        "35 27 0:31 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
        "36 27 0:32 / /cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
        "37 27 0:33 / /cgroup/the\\040memory rw - cgroup cgroup rw,memory\n"
        "38 27 0:34 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n");
    put(root, "proc/self/cgroup", "5:cpuset:/other\n4:memory:/job/step\n3:cpu,cpuacct:/batch\n0::/\n");
    put(root, "cgroup/the memory/job/step/memory.limit_in_bytes", "9223372036854771712\n");
    put(root, "cgroup/the memory/job/memory.limit_in_bytes", "2000000000\n");
    put(root, "cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put(root, "cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    assert_limits(root, 2e9, INFINITY);
    put(root, "cgroup/cpu,cpuacct/batch/cpu.cfs_quota_us", "50000\n");
    put(root, "cgroup/cpu,cpuacct/batch/cpu.cfs_period_us", "100000\n");
    assert_limits(root, 2e9, 0.5);
}

static void a_container_sees_only_its_own_groups(void **state) {
    const char *root = *state;
    put(root, "proc/self/mountinfo", V2_MOUNT);
    put(root, "proc/self/cgroup", "0::/\n");
    put(root, "sys/fs/cgroup/memory.max", "3000000000\n");
    assert_limits(root, 3e9, INFINITY);

    put(root, "proc/self/mountinfo", "37 27 0:33 /docker/ab /memory ro - cgroup cgroup rw,memory\n");
    put(root, "memory/memory.limit_in_bytes", "2000000000\n");
    put(root, "memory/inner/memory.limit_in_bytes", "1000000000\n");
    put(root, "proc/self/cgroup", "4:memory:/docker/ab\n");
    assert_limits(root, 2e9, INFINITY);
    put(root, "proc/self/cgroup", "4:memory:/docker/ab/inner\n");
    assert_limits(root, 1e9, INFINITY);
    put(root, "proc/self/cgroup", "4:memory:/docker/abc\n");
    assert_limits(root, INFINITY, INFINITY);
}

static void a_process_pinned_to_one_core_counts_one(void **state G_GNUC_UNUSED) {
    cpu_set_t one = {0};
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(processor_count(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_tightest_of_nested_v2_groups_holds, make_root, remove_root),
        cmocka_unit_test_setup_teardown(each_v1_controller_has_its_own_groups, make_root, remove_root),
        cmocka_unit_test_setup_teardown(a_container_sees_only_its_own_groups, make_root, remove_root),
        cmocka_unit_test(a_process_pinned_to_one_core_counts_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
