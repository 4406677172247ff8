// What the files that lower SPIR-V share.
#pragma once

#include "device/native/compiler/flow.h"
#include "device/native/compiler/lower.h"

typedef struct {
    Term **scalars;
    int count;
} Value;

typedef enum {
    STORAGE_FIXED, // never written: uniforms, and tables of constants
    STORAGE_SLOTS, // the flow's
    STORAGE_TABLE, // a large array in one slot, as an OP_TABLE, for as long as it is the same for the whole draw
    STORAGE_MEMORY, // each lane's own, for arrays that are indexed at run time
} Storage;

// Points to scalar offset + index * stride of a variable.
typedef struct {
    uint32_t variable;
    Storage storage;
    Term **fixed;
    int table_slot;
    int offset;  // among the fixed terms, the slots or the words of memory
    Term *index; // NULL unless it is known only at run time; it is less than `choices`
    int stride, choices;
    const ShaderType *type;
} Pointer;

// A module, with what its ids stand for just now. GLSL has no recursion, so one table serves.
typedef struct {
    const Module *module;
    Value *values;
    Pointer *pointers;
    int *addresses; // of the variables in memory, from 1
} Unit;

// A call that is being inlined.
typedef struct {
    const Definition *function;
    int scope;       // that a return jumps to
    int result_slot; // the first
    guint64 path;    // a hash of the calls that led here
} CallFrame;

typedef struct {
    Ir *ir;
    const Variant *variant;
    Unit shader, library;
    Unit *unit; // the one being lowered
    Flow *flow;
    CallFrame frame;
    int depth;              // of calls and control flow
    GHashTable *loop_notes; // by a hash of the loop and its path
    GHashTable *instances;  // see calls.c
    bool *needs_memory;     // by the id of a variable of the shader's
    bool must_start_again;  // since one more turned out to
    int64_t copied_entries; // of tables
    int uniform_words;
    int kept_slot;   // whether the pixel has not been discarded
    Term *is_inside; // the target, as against its padding
    const char *lack;
} Lowering;

// In lower.c. Notes what the shader needs; the lowering then stops at the next instruction.
void lowering_give_up(Lowering *lowering, const char *lack);

// In values.c.
TermType term_type_of(Scalar scalar);
Value value_new(Lowering *lowering, int count);
Value value_of_terms(Lowering *lowering, int count, Term *const *terms);
Value value_zero(Lowering *lowering, const ShaderType *type);
bool value_changes_within_draw(Value value);
Value value_of(Lowering *lowering, uint32_t id);
static inline Value value_part(Value whole, int first, int count) {
    return (Value){whole.scalars + first, count};
}

// In variables.c.
void variable_declare(Lowering *lowering, const Instruction *variable);
Pointer variable_in_slots(Lowering *lowering, const ShaderType *type, Value initial);
Pointer pointer_follow(Lowering *lowering, const Instruction *access_chain);
Pointer pointer_index(Lowering *lowering, Pointer pointer, Term *index);
Value pointer_load(Lowering *lowering, Pointer pointer);
void pointer_store(Lowering *lowering, Pointer pointer, Value value);

// In control.c: lowers a function whose parameters have their values, and returns its result.
Value function_lower(Lowering *lowering, uint32_t id, guint64 path);

// In calls.c.
Value call_lower(Lowering *lowering, const Instruction *call);
void callee_free(void *item);
Value call_library(Lowering *lowering, const char *name, int count, const Value *arguments);

// In expressions.c: an instruction that neither branches nor calls. Returns its value.
Value expression_lower(Lowering *lowering, const Instruction *instruction);
// One for the whole quad, along its first row or column, from which GPUs choose a mipmap's level.
Term *coarse_derivative(Ir *ir, Term *value, int axis);

// In images.c.
Value image_lower(Lowering *lowering, const Instruction *instruction);
Term *image_extent(Lowering *lowering, int memory, size_t field_offset);
Value image_load_words(Lowering *lowering, Term *index, int texels);
void image_write_target(Lowering *lowering, int memory, Value pixel, Value colour, Term *is_kept);
