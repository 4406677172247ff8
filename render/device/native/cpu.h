// The instruction sets that the engine compiles for. They differ in speed, and never in a result.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name; // for CANYON_RENDER_CPU
    const char *triple, *llvm_name;
    int lanes; // in a vector register
    bool has_mask_registers;
    const char *truncation, *declaration; // OP_TRUNCATE_TO_INT as one instruction, for emit(); may be NULL
} Cpu;

// Whether the engine knows this machine's architecture.
bool cpu_is_known(void);

// The best that this machine has, but none better than CANYON_RENDER_CPU names.
const Cpu *cpu_detect(void);
