#include "device/native/kernel.h"

#include "device/native/loader.h"

#include <string.h>

Kernel *kernel_load(GBytes *stored) {
    size_t length;
    const char *bytes = g_bytes_get_data(stored, &length);
    Kernel *kernel = g_new0(Kernel, 1);
    memcpy(&kernel->header, bytes, sizeof kernel->header);
    size_t step_bytes = kernel->header.step_count * sizeof(Step),
           object_start = sizeof kernel->header + step_bytes;
    kernel->steps = g_memdup2(bytes + sizeof kernel->header, step_bytes);

    g_autofree void *object = g_memdup2(bytes + object_start, length - object_start); // for its alignment
    kernel->draw_tile = (TileFunction *)loader_map(object, &kernel->code, &kernel->code_bytes);
    if (!kernel->draw_tile) g_clear_pointer(&kernel, kernel_free);
    return kernel;
}

void kernel_free(Kernel *kernel) {
    if (!kernel) return;
    loader_unmap(kernel->code, kernel->code_bytes);
    g_free(kernel->steps);
    g_free(kernel);
}

static Word run_step(const Step *step, const Word *table, const Word *inputs, void *const *memories) {
    const uint32_t *at = step->operands;
    switch (step->operation) {
    case OP_CONSTANT: return (Word){.bits = step->detail};
    case OP_UNIFORM: return inputs[step->detail];
    case OP_LOOKUP: return table[at[0] + table[at[1]].bits];
    case OP_WORD: return ((const Word *)memories[step->detail])[table[at[0]].bits + at[1]];
    default: return operation_result(step->operation, table[at[0]], table[at[1]], table[at[2]]);
    }
}

Word *kernel_table(const Kernel *kernel, const Word *inputs, void *const *memories) {
    Word *table = g_new0(Word, kernel->header.step_count + 1);
    unsigned long mode = float_mode_enter();
    for (int i = 0; i < kernel->header.step_count; i++)
        table[i] = run_step(&kernel->steps[i], table, inputs, memories);
    float_mode_leave(mode);
    return table;
}
