// Makes the compiler's ELF objects callable. A cached kernel then needs neither LLVM nor a linker.
#pragma once

#include <stddef.h>

// Returns the address of an object file's one global function, or NULL after failing. Unmap the code either way.
void *loader_map(const void *file, void **code, size_t *bytes);
void loader_unmap(void *code, size_t bytes);
