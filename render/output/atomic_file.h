// A file that appears under its name only when whole. Until then it is a hidden one beside it, so a failure
// leaves whatever had that name untouched.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char *path;      // the name it will have
    char *temporary; // the name it has meanwhile, for libraries that open files themselves
    FILE *stream;
} AtomicFile;

AtomicFile *atomic_file_open(const char *path);

// Closes the file and gives it its name. Any earlier error in writing to `stream` is reported here.
bool atomic_file_commit(AtomicFile *file);

// Removes the file unless it was committed.
void atomic_file_free(AtomicFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AtomicFile, atomic_file_free)

// Opens, writes and commits in one call.
bool atomic_file_write(const char *path, const void *bytes, size_t length);

// Fails if `path` could not be written now, and changes nothing.
bool atomic_file_check(const char *path);

// Removes the temporary files that killed runs left in a folder. No running job may be using that folder.
void atomic_files_sweep(const char *folder);

// Removes every unfinished file, and blocks for ever any thread that would open or commit one. For a process
// about to die; any thread may call it.
void atomic_files_abandon(void);

// Fails with STATUS_SYSTEM, giving the cause that the errno value `error` names, and its remedy.
bool fail_to_write(const char *path, int error);
