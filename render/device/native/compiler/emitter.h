// What the files that write LLVM's IR share.
#pragma once

#include "device/native/compiler/emit.h"

enum { SCALAR_PART = -1, MOST_LANES = 16, MOST_TEXEL_WORDS = 4 };

// LLVM takes time in the square of a block's length, so a long one is written as several.
typedef struct {
    const Block *block;
    guint number;
} Piece;

typedef struct {
    const Ir *ir;
    const Cpu *cpu;
    GString *text;
    int parts;
    Size part_size, tile_size;  // in pixels
    Piece piece;                // the one being written
    Piece *loaded_in;           // by a term's id: the last piece to have its scalar,
    Piece *widened_in;          // and its vector
    const Term *term;           // the one being written,
    int part;                   // and which part of it
    double inlines_texels_from; // this frequency
    const Term
        *called_texels[MOST_TEXEL_WORDS + 1]; // by their words: one that is loaded by a function, if any is
} Emitter;

// Appends an instruction of the current term and part. Once the format is filled in, so are these:
//     $=           the result's name, or the start of a temporary's
//     $0 $1 $2     an operand: a vector, unless the part is SCALAR_PART
//     $u0 $u1      an operand that all lanes share, as a scalar
//     $m           the first operand, as a vector of i1
//     $T           the result's type
//     $F $D $I $B  the types for floats, doubles, ints and i1
//     $f $i        how an intrinsic's name spells those for floats and ints
void emit(Emitter *emitter, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A vector of ints, or one that picks lanes for a shuffle. It lasts until it is freed.
char *constant_vector(const int *values, int count);

// Where a lane of a part is in the tile, along an axis.
int lane_offset(const Emitter *emitter, int part, int lane, int axis);

// In emit_memory.c.
void emit_memory_access(Emitter *emitter);
void emit_memory_declarations(Emitter *emitter);
// Leaves the address of one of the kernel's memories in $=.start.
void emit_memory_start(Emitter *emitter, int memory);
// From the pointers in $=.at. `mask` is NULL for all lanes.
void emit_gather(Emitter *emitter, const char *mask);
// Joins the `count` vectors of `length` words from STEM.first on, as STEM.first.count.
void emit_concatenation(Emitter *emitter, const char *stem, int first, int count, int length);

// In emit_texels.c.
void emit_texel(Emitter *emitter);
void emit_word(Emitter *emitter);
void emit_texel_functions(Emitter *emitter);
// The least frequency of a block that has its texel loads written out.
double texel_inlining_frequency(const Ir *ir);
