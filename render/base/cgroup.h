// The limits that a container, systemd or Slurm puts on this process through control groups, v1 or v2.
// Each is the tightest of its own group's and those of the groups above it, or INFINITY if there is none.
// `root` is the folder that holds proc/ and sys/, which is "/" outside tests.
#pragma once

double cgroup_memory_bytes(const char *root);

// The CPU quota, in cores. It need not be a whole number.
double cgroup_processors(const char *root);
