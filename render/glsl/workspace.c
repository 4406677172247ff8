#include "glsl/workspace.h"

#include <stdalign.h>
#include <stddef.h>

enum { BLOCK_BYTES = 1 << 15 };

Workspace *workspace_new(void) {
    Workspace *space = g_new(Workspace, 1);
    *space = (Workspace){.blocks = g_ptr_array_new_with_free_func(g_free)};
    return space;
}

void workspace_free(Workspace *space) {
    if (!space) return;
    g_ptr_array_unref(space->blocks);
    g_free(space);
}

void *workspace_copy(Workspace *space, const void *bytes, size_t size) {
    if (size == 0) return NULL;
    size_t padded = (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (padded > space->unused_bytes) {
        space->unused_bytes = MAX(padded, BLOCK_BYTES);
        space->unused = g_malloc(space->unused_bytes);
        g_ptr_array_add(space->blocks, space->unused);
    }
    space->unused += padded;
    space->unused_bytes -= padded;
    return memcpy(space->unused - padded, bytes, size);
}

const char *workspace_printf(Workspace *space, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return workspace_copy(space, text, strlen(text) + 1);
}

void workspace_refuse(Workspace *space, const Origin *origin, const char *format, ...) {
    if (space->failed) return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    space->failed = true;
    origin_fail(*origin, "%s", message);
}
