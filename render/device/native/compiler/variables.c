// Variables stay in the flow's slots, and so in registers, unless they are large or are indexed at run time among
// many choices. Every index is clamped, so no pointer leaves its variable.
#include "device/native/compiler/lowering.h"

enum { MOST_SCALARS_IN_SLOTS = 512, MOST_CHOICES_BY_SELECTION = 8, MOST_CHOICES_WITHOUT_TABLE = 4 };

Pointer variable_in_slots(Lowering *lowering, const ShaderType *type, Value initial) {
    Pointer pointer = {.storage = STORAGE_SLOTS, .offset = lowering->flow->running.count, .type = type};
    for (int i = 0; i < initial.count; i++) flow_add_slot(lowering->flow, initial.scalars[i]);
    return pointer;
}

// The id of the only value that the variable ever has, or 0. glslang indexes a constant array through such a copy.
static uint32_t lasting_constant(const Module *module, const Instruction *variable) {
    const Definition *definition = &module->ids[variable->result];
    if (variable->count > 1) return definition->writes == 0 ? variable->operands[1] : 0;
    bool is_table = definition->writes == 1 && definition->written &&
                    module->ids[definition->written].instruction->op == SpvOpConstantComposite &&
                    variable->operands[0] != SpvStorageClassOutput;
    return is_table ? definition->written : 0;
}

void variable_declare(Lowering *lowering, const Instruction *variable) {
    Unit *unit = lowering->unit;
    uint32_t id = variable->result, constant = lasting_constant(unit->module, variable);
    const ShaderType *type = module_type_of(unit->module, id);
    Pointer *pointer = &unit->pointers[id];
    if (constant) {
        *pointer =
            (Pointer){.storage = STORAGE_FIXED, .fixed = value_of(lowering, constant).scalars, .type = type};
    } else if (unit == &lowering->shader &&
               (type->size > MOST_SCALARS_IN_SLOTS || lowering->needs_memory[id])) {
        int *words = &lowering->ir->scratch_words;
        if (!unit->addresses[id]) {
            unit->addresses[id] = *words + 1;
            *words = MIN(*words + type->size, LARGEST_TYPE_SIZE);
        }
        *pointer = (Pointer){.storage = STORAGE_MEMORY, .offset = unit->addresses[id] - 1, .type = type};
    } else {
        *pointer = variable_in_slots(lowering, type, value_zero(lowering, type));
    }
    pointer->variable = id;
    if (variable->count > 1) pointer_store(lowering, *pointer, value_of(lowering, variable->operands[1]));
}

static int greatest_common_divisor(int a, int b) { return b == 0 ? a : greatest_common_divisor(b, a % b); }

static Term *times(Ir *ir, Term *index, int factor) {
    return term_binary(ir, OP_IMUL, index, ir_int(ir, factor));
}

Pointer pointer_index(Lowering *lowering, Pointer pointer, Term *index) {
    Ir *ir = lowering->ir;
    int last = pointer.type->length - 1;
    index = term_binary(ir, OP_SMAX, term_binary(ir, OP_SMIN, index, ir_int(ir, last)), ir_int(ir, 0));
    if (index->rate == RATE_CONSTANT) {
        pointer.type = shader_type_part(pointer.type, (int)index->detail, &pointer.offset);
        return pointer;
    }
    pointer.type = pointer.type->element;
    int size = pointer.type->size,
        stride = pointer.index ? greatest_common_divisor(pointer.stride, size) : size;
    int outer_factor = pointer.index ? pointer.stride / stride : 0;
    index = times(ir, index, size / stride);
    pointer.index =
        pointer.index ? term_binary(ir, OP_IADD, times(ir, pointer.index, outer_factor), index) : index;
    pointer.choices =
        (int)MIN((int64_t)(pointer.choices - 1) * outer_factor + (int64_t)last * (size / stride) + 1,
                 LARGEST_TYPE_SIZE);
    pointer.stride = stride;
    return pointer;
}

Pointer pointer_follow(Lowering *lowering, const Instruction *access_chain) {
    Pointer pointer = lowering->unit->pointers[access_chain->operands[0]];
    for (int i = 1; i < access_chain->count; i++)
        pointer = pointer_index(lowering, pointer, value_of(lowering, access_chain->operands[i]).scalars[0]);
    return pointer;
}

// Memory and tables hold a truth value as an int.
static Term *to_word(Ir *ir, Term *value) {
    return value->type == BOOL ? term_select(ir, value, ir_int(ir, 1), ir_int(ir, 0)) : value;
}

static Term *from_word(Ir *ir, Term *word, TermType type) {
    return type == BOOL ? term_binary(ir, OP_ULT, ir_int(ir, 0), word) : word;
}

static Term *address(Ir *ir, Pointer pointer, int scalar) {
    Term *first = ir_int(ir, pointer.offset + scalar);
    return pointer.index ? term_binary(ir, OP_IADD, times(ir, pointer.index, pointer.stride), first) : first;
}

static Term **place(const Lowering *lowering, Pointer pointer, int scalar, int choice) {
    Term **all = pointer.storage == STORAGE_FIXED ? pointer.fixed : lowering->flow->running.slots;
    return &all[pointer.offset + scalar + choice * pointer.stride];
}

static Term *is_choice(Ir *ir, Pointer pointer, int choice) {
    return term_binary(ir, OP_IEQ, pointer.index, ir_int(ir, choice));
}

// Whether the variable is still to be selected from. If not, this lowering is void, and the next has it in memory.
static bool suits_slots(Lowering *lowering, Pointer pointer) {
    if (pointer.choices <= MOST_CHOICES_BY_SELECTION || !pointer.variable) return true;
    lowering->needs_memory[pointer.variable] = lowering->must_start_again = true;
    return false;
}

static Term *look_up(Lowering *lowering, Pointer pointer, int scalar, TermType type) {
    Ir *ir = lowering->ir;
    g_autofree Term **entries = g_new(Term *, pointer.choices);
    for (int i = 0; i < pointer.choices; i++) {
        entries[i] = to_word(ir, *place(lowering, pointer, scalar, i));
        if (entries[i]->rate > RATE_DRAW) return NULL;
    }
    Term *table =
        ir_find(ir, (Term){OP_TABLE, NOTHING, RATE_DRAW, .count = pointer.choices, .operands = entries});
    Term *operands[] = {table, pointer.index};
    return from_word(
        ir, ir_find(ir, (Term){OP_LOOKUP, type == BOOL ? INT : type, .count = 2, .operands = operands}),
        type);
}

static Term *load_scalar(Lowering *lowering, Pointer pointer, int scalar) {
    if (pointer.storage != STORAGE_MEMORY && !pointer.index) return *place(lowering, pointer, scalar, 0);
    Ir *ir = lowering->ir;
    TermType type = term_type_of(shader_type_scalar_at(pointer.type, scalar));
    if (pointer.storage == STORAGE_MEMORY) {
        Term *operands[] = {flow_mask(lowering->flow), address(ir, pointer, scalar)};
        Term load = {OP_LOAD, type == BOOL ? INT : type, RATE_LANE, .count = 2, .operands = operands};
        return from_word(ir, ir_append(ir, load), type);
    }
    Term *value =
        pointer.choices > MOST_CHOICES_WITHOUT_TABLE ? look_up(lowering, pointer, scalar, type) : NULL;
    if (value) return value;
    value = *place(lowering, pointer, scalar, 0);
    for (int i = 1; i < pointer.choices && suits_slots(lowering, pointer); i++) {
        Term *choice =
            *place(lowering, pointer, scalar, i); // between two real choices, it may be of any type
        if (choice->type == type) value = term_select(ir, is_choice(ir, pointer, i), choice, value);
    }
    return value;
}

Value pointer_load(Lowering *lowering, Pointer pointer) {
    Value value = value_new(lowering, pointer.type->size);
    for (int i = 0; i < value.count; i++) value.scalars[i] = load_scalar(lowering, pointer, i);
    return value;
}

static void store_scalar(Lowering *lowering, Pointer pointer, int scalar, Term *value) {
    Ir *ir = lowering->ir;
    if (pointer.storage == STORAGE_MEMORY) {
        Term *operands[] = {flow_mask(lowering->flow), address(ir, pointer, scalar), to_word(ir, value)};
        ir_append(ir, (Term){OP_STORE, NOTHING, RATE_LANE, .count = 3, .operands = operands});
    } else if (!pointer.index) {
        *place(lowering, pointer, scalar, 0) = value;
    } else {
        for (int i = 0; i < pointer.choices && suits_slots(lowering, pointer); i++) {
            Term **slot = place(lowering, pointer, scalar, i);
            if ((*slot)->type == value->type)
                *slot = term_select(ir, is_choice(ir, pointer, i), value, *slot);
        }
    }
}

void pointer_store(Lowering *lowering, Pointer pointer, Value value) {
    for (int i = 0; pointer.storage != STORAGE_FIXED && i < value.count; i++)
        store_scalar(lowering, pointer, i, value.scalars[i]);
}
