#include "folder_lock.h"

#include "base/failure.h"
#include "output/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct FolderLock {
    char *path;
    int descriptor;
};

// A holder removes the file before it lets go, so a lock on a file that has lost its name excludes nobody.
static bool still_named(int descriptor, const char *path) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

FolderLock *folder_lock_take(const char *folder, const char *busy) {
    // NFS passes a lock to the server only for a regular file that is open for writing.
    g_autofree char *path = g_build_filename(folder, ".canyon-render.lock", NULL);
    bool exists = mkdir(folder, 0777) == 0 || errno == EEXIST;
    int descriptor = exists ? open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666) : -1;
    if (descriptor < 0) {
        fail_to_write(folder, errno);
        return NULL;
    }
    // Any other error means a file system without locks, which is no reason to stop.
    bool taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (taken || !still_named(descriptor, path)) {
        close(descriptor);
        fail(STATUS_SYSTEM, "%s: %s", folder, busy);
        return NULL;
    }
    FolderLock *lock = g_new(FolderLock, 1);
    *lock = (FolderLock){.path = g_steal_pointer(&path), .descriptor = descriptor};
    return lock;
}

void folder_lock_release(FolderLock *lock) {
    if (!lock) return;
    g_autofree char *folder = g_path_get_dirname(lock->path);
    unlink(lock->path);
    close(lock->descriptor); // until then, NFS keeps the file in the folder under another name
    rmdir(folder);
    g_free(lock->path);
    g_free(lock);
}
