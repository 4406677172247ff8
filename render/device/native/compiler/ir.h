// The compiler's own form of a pass: scalar operations in SSA form, for one lane of many that run in step.
//
// Lanes never part. Where a shader's pixels would, masks and selections say so, and every branch is on a condition
// that all lanes share. Equal operations are one term, and one with no side effect belongs to no block until
// schedule.h gives it one.
#pragma once

#include "device/native/compiler/arena.h"
#include "device/native/operation.h"

typedef enum { NOTHING, FLOAT, INT, BOOL, ANY_TYPE } TermType;

// How often a value can change. A term's rate is at least that of each operand.
typedef enum {
    RATE_CONSTANT,
    RATE_DRAW, // it follows from the uniforms, so it becomes one of the kernel's steps
    RATE_TILE, // all lanes agree, so it is a scalar
    RATE_LANE,
} Rate;

typedef struct Block Block;

typedef struct Term {
    Operation operation;
    TermType type;
    Rate rate;
    uint32_t detail; // see operation.h
    int id;          // operands have lower ones, a loop's phis apart
    int count;
    struct Term **operands;
    Block *origin;   // where it was first asked for
    Block *earliest; // the first that has all its operands
    Block *block;    // where it runs, once scheduled
    bool is_live;
    int step; // its word in the kernel's table, at RATE_DRAW
} Term;

struct Block {
    int id;
    Block *dominator; // the immediate one
    int depth;        // in the tree of dominators
    double frequency; // a guess at how often it runs for each tile
    GPtrArray *predecessors;
    GPtrArray *terms;     // phis and side effects; all that runs in it, once scheduled
    Term *condition;      // NULL if it goes straight on
    Block *successors[2]; // if true, and if false; none if it returns
    Term *occupied;       // a mask that is known to have a lane here
    Block *region;        // the last before it that was reached by a choice that uniforms do not settle
    Term *reached;        // whether it is reached from there
};

// A routine in the machine code. The first of an IR draws the tile; each other is a large function of the
// shader's that is called from several places.
typedef struct {
    GPtrArray *terms;  // those above RATE_DRAW, oldest first
    GPtrArray *blocks; // each after its dominator
    GPtrArray *parameters, *results;
    Block *last; // NULL if it never returns
    bool touches_memory;
    bool is_live;
    bool *is_result_live;
} Routine;

typedef struct {
    Arena arena;
    GHashTable *known;   // every term with no side effect
    GPtrArray *steps;    // the terms up to RATE_DRAW, oldest first
    GPtrArray *routines; // owned
    GPtrArray *arrays;   // all that blocks and routines own
    Routine *routine;    // the one being built,
    Block *block;        // and its current block; NULL where no lane can be
    int next_id;
    int64_t work;      // operations asked for that will run for each tile
    int64_t effort;    // all operations asked for, in all attempts
    int scratch_words; // for each lane
} Ir;

Ir *ir_new(void);
void ir_free(Ir *ir);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ir, ir_free)

// Makes a routine with one block, and goes on there.
Routine *ir_start_routine(Ir *ir);

// A block after `dominator`, from which it inherits what is known.
Block *ir_add_block(Ir *ir, Block *dominator, double frequency);
void block_jump(Block *from, Block *to);
Block *block_common_dominator(Block *a, Block *b);

// A point in the building of a routine, to go back to.
typedef struct {
    guint terms, blocks, block_terms;
    Block *block;
    int64_t work;
} IrMark;

IrMark ir_mark(const Ir *ir);
void ir_rewind(Ir *ir, IrMark mark);

// Finds or makes a term with no side effect. Only `operation`, `type`, `rate`, `detail`, `count` and `operands` are
// read. Use simplify.h for arithmetic.
Term *ir_find(Ir *ir, Term wanted);

// Adds a term that stays where it is, at the end of the current block.
Term *ir_append(Ir *ir, Term wanted);
bool term_is_pinned(const Term *term);

Term *ir_constant(Ir *ir, TermType type, uint32_t bits);
static inline Term *ir_int(Ir *ir, int value) { return ir_constant(ir, INT, (uint32_t)value); }
static inline Term *ir_bool(Ir *ir, bool value) { return ir_constant(ir, BOOL, value); }
static inline Term *ir_float(Ir *ir, float value) {
    return ir_constant(ir, FLOAT, ((Word){.number = value}).bits);
}

static inline bool term_is(const Term *term, uint32_t bits) {
    return term->operation == OP_CONSTANT && term->detail == bits;
}

// A line for each term that runs, block by block.
char *ir_print(const Ir *ir);
