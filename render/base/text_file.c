#include "base/text_file.h"

#include "base/failure.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static FileObserver *observer;
static void *observer_context;

void files_observe(FileObserver *new_observer, void *context) {
    observer = new_observer;
    observer_context = context;
}

bool file_is_there(const char *path) {
    if (observer) observer(observer_context, path);
    return access(path, F_OK) == 0;
}

// A pipe or a device might never end, so it is not even opened.
static bool check_file(const char *path, size_t most_bytes) {
    struct stat status;
    if (!file_is_there(path) || stat(path, &status) != 0)
        return fail(STATUS_BAD_INPUT, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode)) return fail(STATUS_BAD_INPUT, "%s: not a regular file", path);
    return (size_t)status.st_size <= most_bytes ||
           fail(STATUS_BAD_INPUT, "%s: over the limit of %zu MiB", path, most_bytes >> 20);
}

char *text_file_read(const char *path, size_t most_bytes) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    size_t length;
    if (!check_file(path, most_bytes)) return NULL;
    if (!g_file_get_contents(path, &text, &length, &error)) {
        fail(STATUS_BAD_INPUT, "%s", error->message);
        return NULL;
    }
    if (strlen(text) != length) {
        fail(STATUS_BAD_INPUT, "%s: not a UTF-8 text file; if it is UTF-16, save it as UTF-8", path);
        return NULL;
    }
    return g_str_has_prefix(text, BYTE_ORDER_MARK) ? g_strdup(text + strlen(BYTE_ORDER_MARK))
                                                   : g_steal_pointer(&text);
}

GMappedFile *file_map(const char *path) {
    if (!check_file(path, SIZE_MAX)) return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &error);
    if (!file)
        fail(STATUS_BAD_INPUT, "%s", error->message);
    else if (g_mapped_file_get_length(file) == 0)
        fail(STATUS_BAD_INPUT, "%s: the file is empty", path);
    else
        return g_steal_pointer(&file);
    return NULL;
}

char *path_real(const char *path) { return realpath(path, NULL); }

bool path_is_file_in(const char *path, const char *folder) {
    if (!file_is_there(path)) return false;
    g_autofree char *resolved = path_real(path), *prefix = g_build_filename(folder, "/", NULL);
    return resolved && g_str_has_prefix(resolved, prefix) && g_file_test(resolved, G_FILE_TEST_IS_REGULAR);
}

char *path_beside(const char *neighbour, const char *name) {
    const char *slash = g_path_is_absolute(name) ? NULL : strrchr(neighbour, '/');
    return g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - neighbour) : 0, neighbour, name);
}
