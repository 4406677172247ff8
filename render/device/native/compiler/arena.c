#include "device/native/compiler/arena.h"

enum { CHUNK_BYTES = 1 << 18 };

void *arena_allocate(Arena *arena, size_t bytes) {
    bytes = (bytes / sizeof(void *) + 1) * sizeof(void *);
    if (!arena->next || bytes > (size_t)(arena->end - arena->next)) {
        size_t size = MAX(bytes, CHUNK_BYTES);
        arena->next = g_malloc0(size);
        arena->end = arena->next + size;
        arena->chunks = g_slist_prepend(arena->chunks, arena->next);
    }
    arena->bytes += bytes;
    arena->next += bytes;
    return arena->next - bytes;
}

void arena_clear(Arena *arena) {
    g_slist_free_full(arena->chunks, g_free);
    *arena = (Arena){0};
}
