// Compiled code, kept from one run to the next in $XDG_CACHE_HOME/canyon-render. Nothing here can fail: a cache
// that is damaged, full, read-only or open to other users is just one that has less in it.
#pragma once

#include <glib.h>

// The build puts the built-in scenes' entries into the program, so that a first run need not compile them.
typedef struct {
    const char *key, *bytes;
    size_t length;
} BuiltinEntry;

// Ended by a NULL key.
extern const BuiltinEntry cache_builtin_entries[];

// A name for what this build of the compiler makes of `bytes`, given the key of an earlier stage, or "".
char *cache_key(const char *earlier, const void *bytes, size_t length);

// NULL unless it is there, and whole. Any thread may call these, and so may other processes at the same time.
GBytes *cache_read(const char *key);
void cache_write(const char *key, GBytes *content);
