// What the stages of one translation share: memory that is freed all at once, and whether one has failed.
#pragma once

#include "base/source.h"

// Drivers recurse through brackets, statements and operators, and so do we.
enum { DEEPEST_NESTING = 1000, LONGEST_OPERATOR_CHAIN = 4000 };

// All the text that macros make, the steps between included; and all that we print.
enum { LARGEST_EXPANSION_BYTES = 16 << 20 };

typedef struct {
    GPtrArray *blocks;
    char *unused; // the rest of the newest block
    size_t unused_bytes;
    bool failed;
} Workspace;

Workspace *workspace_new(void);
void workspace_free(Workspace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

// A copy that lives as long as the workspace.
void *workspace_copy(Workspace *space, const void *bytes, size_t size);
#define WORKSPACE_NEW(space, Type, ...) ((Type *)workspace_copy(space, &(Type){__VA_ARGS__}, sizeof(Type)))

const char *workspace_printf(Workspace *space, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Fails at that line, unless something has failed already. Stages wind down when they see `failed`.
void workspace_refuse(Workspace *space, const Origin *origin, const char *format, ...) G_GNUC_PRINTF(3, 4);
