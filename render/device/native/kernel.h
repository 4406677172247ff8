// A compiled pass: machine code that draws one tile, and the steps that work out, once for each draw, all that is
// the same for every pixel. This is the contract between the compiler and the rest of the engine.
#pragma once

#include "device/native/operation.h"

// Every level of a texture is padded to a multiple of this each way, so a tile never hangs over its memory.
enum { LARGEST_TILE_SIDE = 8, MOST_LEVELS = 15 };

// What a kernel may touch. Binding N's texels are memory FIRST_BINDING + N.
enum { MEMORY_SCRATCH, MEMORY_TARGET, MEMORY_DEPTH, MEMORY_FIRST_BINDING };

// A draw's input words are the program's uniforms, then one of these for the target, for its depth and for each binding.
typedef struct {
    int32_t width, height, layers, levels;
    int32_t last_texel;
    int32_t level_starts[MOST_LEVELS]; // in texels
} Extent;

enum { EXTENT_WORDS = sizeof(Extent) / sizeof(Word) };

// What is compiled in of the target and of each binding.
typedef struct {
    bool is_bound;
    TexelFormat format;
    Sampler sampler;
} Access;

// One-channel bytes are kept as RGBA8, so a texel is one, two or four words.
static inline int texel_words(TexelFormat format) { return (int)MAX(texel_bytes(format) / sizeof(Word), 1); }

// Step N leaves its result in word N of the kernel's table. Its operands are earlier words.
typedef struct {
    uint32_t operation, detail, operands[3];
} Step;

typedef struct {
    int32_t tile_width, tile_height;
    int32_t scratch_bytes; // for each thread
    int32_t step_count;
} KernelHeader;

typedef void TileFunction(const Word *table, void *const *memories, int x, int y);

typedef struct {
    KernelHeader header;
    Step *steps;
    TileFunction *draw_tile;
    void *code;
    size_t code_bytes;
} Kernel;

// A kernel is stored as its header, its steps and an ELF object whose only global symbol is the tile function.
Kernel *kernel_load(GBytes *stored);
void kernel_free(Kernel *kernel);

// Runs the steps. The caller frees the table.
Word *kernel_table(const Kernel *kernel, const Word *inputs, void *const *memories);
