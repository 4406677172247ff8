// The operations that every shader is reduced to. Each works on 32-bit scalars, has one exact result for any
// operands, and cannot trap. operation_result() defines them; the compiler's machine code must agree to the bit.
#pragma once

#include "device/engine.h"

// Each as X(NAME, result's type). ANY_TYPE is that of the last operand, or is given when the term is made.
// clang-format off
#define ARITHMETIC_OPERATIONS(X)                                                                             \
    X(FADD, FLOAT) X(FSUB, FLOAT) X(FMUL, FLOAT) X(FDIV, FLOAT) X(FMA, FLOAT) X(FNEG, FLOAT) X(FABS, FLOAT)  \
    X(SQRT, FLOAT) X(FLOOR, FLOAT) X(CEIL, FLOAT) X(TRUNC, FLOAT) X(ROUND, FLOAT)                            \
    X(LESSER, FLOAT) X(GREATER, FLOAT)            /* the second operand, if either is NaN */                 \
    X(FLT, BOOL) X(FLE, BOOL) X(FEQ, BOOL) X(IS_NUMBER, BOOL)                                                \
    X(IADD, INT) X(ISUB, INT) X(IMUL, INT) X(SDIV, INT) X(UDIV, INT)                                         \
    X(SHL, INT) X(SHR, INT) X(SAR, INT) X(SMIN, INT) X(SMAX, INT) X(UMIN, INT) X(UMAX, INT)                  \
    X(IEQ, BOOL) X(SLT, BOOL) X(ULT, BOOL)                                                                   \
    X(AND, ANY_TYPE) X(OR, ANY_TYPE) X(XOR, ANY_TYPE) X(SELECT, ANY_TYPE)                                    \
    X(TRUNCATE_TO_INT, INT) X(FROM_INT, FLOAT) X(FROM_UINT, FLOAT) X(AS_INT, INT) X(AS_FLOAT, FLOAT)

#define OTHER_OPERATIONS(X)                                                                                  \
    X(CONSTANT, ANY_TYPE)   /* the detail is its bits */                                                     \
    X(UNIFORM, ANY_TYPE)    /* the detail numbers a word of the draw's inputs */                             \
    X(TABLE, NOTHING)       /* its operands, side by side in memory */                                       \
    X(LOOKUP, ANY_TYPE)     /* table, index */                                                               \
    X(TEXEL, NOTHING)       /* index of its first word, words; the detail is the memory */                       \
    X(WORD, INT)            /* texel; the detail says which of its words */                                  \
    X(TILE_CORNER, INT)     /* the detail is the axis: 0 or 1 */                                             \
    X(LANE_OFFSET, INT)     /* likewise, from that corner */                                                 \
    X(NEIGHBOUR, FLOAT)     /* the value in another pixel of the 2x2 quad: the detail is a Neighbour */      \
    X(ANY, BOOL)            /* whether the operand is true in any lane */                                    \
    X(RESULT, ANY_TYPE)     /* call; the detail says which of its results */                                 \
    X(PARAMETER, ANY_TYPE)  /* the detail is its position */                                                 \
    X(PHI, ANY_TYPE)        /* an operand for each of its block's predecessors */                            \
    X(LOAD, ANY_TYPE)       /* mask, index into each lane's own memory */                                    \
    X(STORE, NOTHING)       /* mask, index, value */                                                         \
    X(WRITE_TEXEL, NOTHING) /* mask, index, word; the detail is the memory */                                \
    X(WRITE_TILE, NOTHING)  /* index of the tile's corner, texels in a row, then a texel's words; likewise */     \
    X(CALL, NOTHING)        /* arguments; the detail numbers the function */
// clang-format on

#define OPERATION_ENUMERATOR(name, type) OP_##name,
typedef enum { ARITHMETIC_OPERATIONS(OPERATION_ENUMERATOR) OTHER_OPERATIONS(OPERATION_ENUMERATOR) } Operation;

typedef enum { NEIGHBOUR_LEFT, NEIGHBOUR_RIGHT, NEIGHBOUR_BELOW, NEIGHBOUR_ABOVE } Neighbour;

static inline bool operation_is_arithmetic(Operation operation) { return operation < OP_CONSTANT; }

// For an arithmetic operation. True is 1. Call it between float_mode_enter() and float_mode_leave().
Word operation_result(Operation operation, Word a, Word b, Word c);

// Makes this thread treat subnormal numbers as zero, as GPUs do, and returns the mode to go back to.
unsigned long float_mode_enter(void);
void float_mode_leave(unsigned long mode);
