// Reading the files that make up a scene, and keeping a downloaded one to its own folder.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

// Has `observer` told of each file that is about to be read or looked for, on any thread.
typedef void FileObserver(void *context, const char *path);
void files_observe(FileObserver *observer, void *context);

// Whether there is a file, which the caller would read.
bool file_is_there(const char *path);

// The text of a regular file, without its byte order mark. Fails, naming the file, if it is over
// `most_bytes` or is not text.
char *text_file_read(const char *path, size_t most_bytes);

// The bytes of a regular file of any size. Fails, naming it, if it is empty.
GMappedFile *file_map(const char *path);

// The absolute path with every symbolic link followed; NULL, with no failure, if there is no such file.
char *path_real(const char *path);

// Whether `path` leads to a regular file in or under `folder`, which is a resolved path.
bool path_is_file_in(const char *path, const char *folder);

// Where `name` is when the file at `neighbour` names it.
char *path_beside(const char *neighbour, const char *name);
