// A SPIR-V module as glslang writes it, indexed for lowering.
#pragma once

#include "base/scalar.h"
#include "device/native/compiler/arena.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    SpvOp op;
    uint32_t type, result;    // 0 where it has none
    const uint32_t *operands; // the words after those
    int count;
    int64_t weight_before; // a guess at the operations in its function up to it, with calls inlined
} Instruction;

// Sizes stop growing here.
enum { LARGEST_TYPE_SIZE = 1 << 24 };

// Every value is a flat list of scalars. A sampler or an image counts as one int: the number of its binding.
typedef struct ShaderType {
    const Instruction *definition;
    int size;
    Scalar scalar;                    // unless it is a struct or an array of them
    int length;                       // its components, columns, elements or members; 0 for a scalar
    const struct ShaderType *element; // or what it points to, or a sampler's image; NULL for a struct
    const struct ShaderType **members;
} ShaderType;

// All that is known of an id.
typedef struct {
    const Instruction *instruction;
    const ShaderType *type; // the one that it defines
    const char *name;
    const char **member_names;
    SpvBuiltIn built_in;    // such as gl_FragCoord; 0, which no fragment shader has, for none
    bool is_used;           // by code that can be reached
    int writes;             // how many instructions may write to this variable
    uint32_t written;       // the value that the last of them stores to all of it
    const Instruction *end; // of a function
    int calls;              // of a function, with every call inlined; counted up to 3
    bool discards;          // the function, or one that it calls, may
} Definition;

typedef struct {
    Arena arena;
    GBytes *spirv;
    Instruction *instructions;
    int count;
    Definition *ids;
    uint32_t id_count, entry;
    GHashTable
        *globals; // ids by name. A function's is followed by the size of its first parameter: "cross3".
} Module;

Module *module_read(GBytes *spirv);
void module_free(Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)

// The type of a value, or of what a pointer points to.
const ShaderType *module_type_of(const Module *module, uint32_t id);

// The variable or parameter that a pointer points into.
uint32_t module_variable_behind(const Module *module, uint32_t pointer);

// A type's member or element, with its first scalar added to *offset.
const ShaderType *shader_type_part(const ShaderType *type, int index, int *offset);
Scalar shader_type_scalar_at(const ShaderType *type, int offset);

static inline bool shader_type_is(const ShaderType *type, SpvOp op) { return type->definition->op == op; }
