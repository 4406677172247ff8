#include "base/cgroup.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

// Reads the limit that one group sets, from its folder.
typedef double LimitReader(const char *group);

// A file that cannot be read has no parts.
static GStrv read_split(const char *folder, const char *name, const char *separator) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return g_strsplit(text ? text : "", separator, -1);
}

// The file's word at `index`. "max" and -1 both mean no limit, as does a missing file.
static double read_number(const char *group, const char *name, guint index) {
    g_auto(GStrv) words = read_split(group, name, " ");
    if (index >= g_strv_length(words) || !g_ascii_isdigit(*words[index])) return INFINITY;
    return g_ascii_strtod(words[index], NULL);
}

static bool list_has(const char *list, const char *word) {
    g_auto(GStrv) words = g_strsplit(list, ",", -1);
    return g_strv_contains((const char *const *)words, word);
}

// The process's group, from lines of "ID:CONTROLLERS:PATH". A NULL controller asks for v2, which names none.
static char *own_group(const char *root, const char *controller) {
    g_auto(GStrv) lines = read_split(root, "proc/self/cgroup", "\n");
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) == 3 && (controller ? list_has(fields[1], controller) : !*fields[1]))
            return g_strdup(fields[2]);
    }
    return NULL;
}

// A container mounts only the groups from `top` down. NULL if `group` is not among them.
static const char *path_below(const char *top, const char *group) {
    size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (!group || strncmp(group, top, length) != 0) return NULL;
    const char *below = group + length;
    return (*below == '/' || !*below) && !g_str_has_prefix(below, "/../") ? below : NULL;
}

static double tightest_along(const char *mount_point, const char *path, LimitReader *read_limit) {
    g_autoptr(GString) group = g_string_new(mount_point);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    double limit = read_limit(group->str);
    for (char **name = names; *name; name++) {
        if (!**name) continue;
        g_string_append_printf(group, "/%s", *name);
        limit = fmin(limit, read_limit(group->str));
    }
    return limit;
}

// `mount` is a line of mountinfo: "ID PARENT DEVICE TOP MOUNT-POINT ... - TYPE SOURCE OPTIONS".
static double limit_in_mount(const char *root, const char *mount, const char *controller,
                             LimitReader *read_limit) {
    enum { TOP = 3, MOUNT_POINT = 4 };
    const char *type = strstr(mount, " - cgroup");
    if (!type) return INFINITY;
    bool v2 = g_str_has_prefix(type, " - cgroup2 ");
    g_auto(GStrv) fields = g_strsplit(mount, " ", -1);
    guint count = g_strv_length(fields);
    if (count <= MOUNT_POINT || !(v2 || list_has(fields[count - 1], controller))) return INFINITY;

    g_autofree char *group = own_group(root, v2 ? NULL : controller);
    g_autofree char *top = g_strcompress(fields[TOP]); // a space is written \040
    g_autofree char *mount_point = g_strcompress(fields[MOUNT_POINT]);
    g_autofree char *folder = g_build_filename(root, mount_point, NULL);
    const char *path = path_below(top, group);
    return path ? tightest_along(folder, path, read_limit) : INFINITY;
}

static double tightest_limit(const char *root, const char *controller, LimitReader *read_limit) {
    g_auto(GStrv) mounts = read_split(root, "proc/self/mountinfo", "\n");
    double limit = INFINITY;
    for (char **mount = mounts; *mount; mount++)
        limit = fmin(limit, limit_in_mount(root, *mount, controller, read_limit));
    return limit;
}

static double read_memory(const char *group) {
    return fmin(read_number(group, "memory.max", 0), read_number(group, "memory.limit_in_bytes", 0));
}

// A group may run for `quota` microseconds in every `period`.
static double read_processors(const char *group) {
    double quota = fmin(read_number(group, "cpu.max", 0), read_number(group, "cpu.cfs_quota_us", 0));
    double period = fmin(read_number(group, "cpu.max", 1), read_number(group, "cpu.cfs_period_us", 0));
    return isfinite(period) ? quota / period : INFINITY;
}

double cgroup_memory_bytes(const char *root) { return tightest_limit(root, "memory", read_memory); }
double cgroup_processors(const char *root) { return tightest_limit(root, "cpu", read_processors); }
