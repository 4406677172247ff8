// Variables stay in the flow's slots, and so in registers, unless they are large or are indexed at run time among
// many choices. Every index is clamped, so no pointer leaves its variable.
#include "device/native/compiler/lowering.h"

enum { MOST_SCALARS_IN_SLOTS = 512, MOST_CHOICES_BY_SELECTION = 8, MOST_CHOICES_WITHOUT_TABLE = 4 };
enum { MOST_COPIED_ENTRIES = 1 << 23, LONGEST_COPY_WITHOUT_LOOP = 32 };

Pointer variable_in_slots(Lowering *lowering, const ShaderType *type, Value initial) {
    Pointer pointer = {.storage = STORAGE_SLOTS, .offset = lowering->flow->running.count, .type = type};
    for (int i = 0; i < initial.count; i++) flow_add_slot(lowering->flow, initial.scalars[i]);
    return pointer;
}

static Term *table_of(Ir *ir, Value entries) {
    return ir_find(ir, (Term){.operation = OP_TABLE,
                              .type = INT,
                              .rate = RATE_DRAW,
                              .count = entries.count,
                              .operands = entries.scalars});
}

// This lowering is void, and the next one has the variable in memory.
static void move_to_memory(Lowering *lowering, Pointer pointer) {
    lowering->needs_memory[pointer.variable] = lowering->must_start_again = true;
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
    } else if (unit == &lowering->shader && lowering->needs_memory[id]) {
        int *words = &lowering->ir->scratch_words;
        if (!unit->addresses[id]) {
            unit->addresses[id] = *words + 1;
            *words = MIN(*words + type->size, LARGEST_TYPE_SIZE);
        }
        *pointer = (Pointer){.storage = STORAGE_MEMORY, .offset = unit->addresses[id] - 1, .type = type};
    } else if (type->size > MOST_SCALARS_IN_SLOTS) {
        Term *zeros = table_of(lowering->ir, value_zero(lowering, type));
        *pointer = (Pointer){
            .storage = STORAGE_TABLE, .table_slot = flow_add_slot(lowering->flow, zeros), .type = type};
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

// Whether the variable may still be selected from.
static bool suits_slots(Lowering *lowering, Pointer pointer) {
    if (pointer.choices <= MOST_CHOICES_BY_SELECTION || !pointer.variable) return true;
    move_to_memory(lowering, pointer);
    return false;
}

static Term *look_up(Lowering *lowering, Pointer pointer, int scalar, TermType type) {
    Ir *ir = lowering->ir;
    g_autofree Term **entries = g_new(Term *, pointer.choices);
    for (int i = 0; i < pointer.choices; i++) {
        entries[i] = to_word(ir, *place(lowering, pointer, scalar, i));
        if (entries[i]->rate > RATE_DRAW) return NULL;
    }
    Term *table = table_of(ir, (Value){entries, pointer.choices});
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

// NULL if paths that left different contents in it have met.
static const Term *table_behind(Lowering *lowering, Pointer pointer) {
    const Term *table = lowering->flow->running.slots[pointer.table_slot];
    if (table->operation == OP_TABLE) return table;
    move_to_memory(lowering, pointer);
    return NULL;
}

Value pointer_load(Lowering *lowering, Pointer pointer) {
    if (pointer.storage == STORAGE_TABLE) {
        const Term *table = table_behind(lowering, pointer);
        if (!table) return value_zero(lowering, pointer.type);
        pointer.storage = STORAGE_FIXED;
        pointer.fixed = table->operands;
    }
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

// Whether the value is what the latest instructions loaded from consecutive words of memory.
static bool is_fresh_from_memory(const Ir *ir, Value value) {
    const GPtrArray *terms = ir->block->terms;
    if (terms->len < (guint)value.count) return false;
    for (int i = 0; i < value.count; i++) {
        const Term *load = value.scalars[i];
        if (load != terms->pdata[terms->len - value.count + i] || load->operation != OP_LOAD ||
            !term_is(load->operands[1], value.scalars[0]->operands[1]->detail + i))
            return false;
    }
    return true;
}

// Stores a large array by a loop, where there is somewhere for that to read it from.
static bool store_by_loop(Lowering *lowering, Pointer pointer, Value value) {
    Ir *ir = lowering->ir;
    bool is_in_memory = is_fresh_from_memory(ir, value);
    int source = is_in_memory ? (int)value.scalars[0]->operands[1]->detail : 0;
    int end = pointer.offset + value.count + (pointer.index ? (pointer.choices - 1) * pointer.stride : 0);
    if (is_in_memory && source < end && pointer.offset < source + value.count)
        return false; // they may overlap
    if (!is_in_memory && value_changes_within_draw(value)) return false;
    Block *before = ir->block, *body = ir_add_block(ir, before, before->frequency * value.count);
    block_jump(before, ir->block = body);
    Term *zero = ir_int(ir, 0), *mask = flow_mask(lowering->flow);
    Term *index =
        ir_append(ir, (Term){OP_PHI, INT, RATE_TILE, .count = 2, .operands = (Term *[]){zero, zero}});
    Term *from[] = {is_in_memory ? mask : table_of(ir, value),
                    term_binary(ir, OP_IADD, index, ir_int(ir, source))};
    Term *word = is_in_memory ? ir_append(ir, (Term){OP_LOAD, INT, RATE_LANE, .count = 2, .operands = from})
                              : ir_find(ir, (Term){OP_LOOKUP, INT, .count = 2, .operands = from});
    Term *to[] = {mask, term_binary(ir, OP_IADD, index, address(ir, pointer, 0)), word};
    ir_append(ir, (Term){OP_STORE, NOTHING, RATE_LANE, .count = 3, .operands = to});

    index->operands[1] = term_binary(ir, OP_IADD, index, ir_int(ir, 1));
    body->condition = term_binary(ir, OP_SLT, index->operands[1], ir_int(ir, value.count));
    Block *again = ir_add_block(ir, body, body->frequency);
    block_jump(body, again);
    block_jump(body, ir->block = ir_add_block(ir, body, before->frequency));
    block_jump(again, body);
    return true;
}

// Each store makes a new table, so an array that is filled piece by piece is better off in memory.
static void store_in_table(Lowering *lowering, Pointer pointer, Value value) {
    bool is_whole = value.count == module_type_of(lowering->unit->module, pointer.variable)->size;
    const Term *old = is_whole ? NULL : table_behind(lowering, pointer);
    if (old) lowering->copied_entries += old->count;
    if (pointer.index || value_changes_within_draw(value) ||
        (old && lowering->copied_entries > MOST_COPIED_ENTRIES)) {
        move_to_memory(lowering, pointer);
    } else if (is_whole || old) {
        Value entries = old ? value_of_terms(lowering, old->count, old->operands) : value;
        for (int i = 0; old && i < value.count; i++) entries.scalars[pointer.offset + i] = value.scalars[i];
        lowering->flow->running.slots[pointer.table_slot] = table_of(lowering->ir, entries);
    }
}

void pointer_store(Lowering *lowering, Pointer pointer, Value value) {
    if (pointer.storage == STORAGE_TABLE) {
        store_in_table(lowering, pointer, value);
        return;
    }
    if (pointer.storage == STORAGE_MEMORY && value.count > LONGEST_COPY_WITHOUT_LOOP &&
        store_by_loop(lowering, pointer, value))
        return;
    for (int i = 0; pointer.storage != STORAGE_FIXED && i < value.count; i++)
        store_scalar(lowering, pointer, i, value.scalars[i]);
}
