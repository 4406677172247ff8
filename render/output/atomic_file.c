#include "output/atomic_file.h"

#include "base/failure.h"
#include "base/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_NAME(middle) ".canyon-render-" middle ".tmp"

static GMutex lock;
static GSList *unfinished; // temporary names

static const char *remedy_for(int error) {
    switch (error) {
    case ENOSPC:
    case EDQUOT: return "; free some space or write elsewhere";
    case EFBIG: return "; raise the limit (ulimit -f) or write less";
    case ENOENT: return "; create its folder first";
    case EPIPE: return "; the program reading it has stopped, so see what that one said";
    case EACCES:
    case EPERM:
    case EROFS: return "; choose a place that you may write to";
    default: return "; choose another name";
    }
}

bool fail_to_write(const char *path, int error) {
    return fail(STATUS_SYSTEM, "cannot write %s: %s%s", path, g_strerror(error), remedy_for(error));
}

// Writing through a symbolic link makes or replaces its target, and leaves the link.
static char *follow_links(const char *path) {
    const int most_links = 40; // as in Linux
    char *name = g_strdup(path);
    for (int links = 0; links < most_links; links++) {
        g_autofree char *target = g_file_read_link(name, NULL);
        if (!target) break;
        g_autofree char *link = name;
        name = path_beside(link, target);
    }
    return name;
}

static bool create_temporary(AtomicFile *file, const char *path) {
    struct stat old;
    bool replacing = stat(path, &old) == 0;
    if (!replacing && errno != ENOENT) return fail_to_write(path, errno);
    if (replacing && !S_ISREG(old.st_mode))
        return fail(STATUS_SYSTEM, "cannot write %s: it is not a regular file; choose another name", path);
    if (replacing && access(file->path, W_OK) != 0) return fail_to_write(file->path, errno);

    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *name = g_build_filename(folder, TEMPORARY_NAME("XXXXXX"), NULL);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    int descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0) return fail_to_write(file->path, errno);
    if (replacing) fchmod(descriptor, old.st_mode & ACCESSPERMS); // a private file stays private
    file->stream = fdopen(descriptor, "w+b");
    file->temporary = g_steal_pointer(&name);
    unfinished = g_slist_prepend(unfinished, file->temporary);
    return true;
}

AtomicFile *atomic_file_open(const char *path) {
    g_autoptr(AtomicFile) file = g_new0(AtomicFile, 1);
    file->path = follow_links(path);
    return create_temporary(file, path) ? g_steal_pointer(&file) : NULL;
}

static void forget_temporary(AtomicFile *file) {
    unfinished = g_slist_remove(unfinished, file->temporary);
    g_clear_pointer(&file->temporary, g_free);
}

bool atomic_file_commit(AtomicFile *file) {
    bool written = !ferror(file->stream);
    if (fclose(g_steal_pointer(&file->stream)) != 0 || !written) return fail_to_write(file->path, errno);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (rename(file->temporary, file->path) != 0) return fail_to_write(file->path, errno);
    forget_temporary(file);
    return true;
}

void atomic_file_free(AtomicFile *file) {
    if (!file) return;
    if (file->stream) fclose(file->stream);
    if (file->temporary) {
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
        unlink(file->temporary);
        forget_temporary(file);
    }
    g_free(file->path);
    g_free(file);
}

bool atomic_file_write(const char *path, const void *bytes, size_t length) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    if (!file) return false;
    return fwrite(bytes, 1, length, file->stream) == length ? atomic_file_commit(file)
                                                            : fail_to_write(path, errno);
}

bool atomic_file_check(const char *path) {
    g_autoptr(AtomicFile) file = atomic_file_open(path);
    // A full disk still takes an empty file.
    return file && (write(fileno(file->stream), "", 1) == 1 || fail_to_write(path, errno));
}

void atomic_files_sweep(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_pattern_match_simple(TEMPORARY_NAME("??????"), name)) unlink(path);
    }
}

void atomic_files_abandon(void) {
    g_mutex_lock(&lock);
    for (GSList *name = unfinished; name; name = name->next) unlink(name->data);
}
