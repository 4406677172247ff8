// Memory that is freed all at once, when a compilation ends.
#pragma once

#include <glib.h>

typedef struct {
    GSList *chunks;
    char *next, *end;
    size_t bytes; // handed out so far
} Arena;

// Zeroed.
void *arena_allocate(Arena *arena, size_t bytes);
#define arena_new(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

void arena_clear(Arena *arena);
