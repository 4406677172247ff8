// Calls. Most are inlined. A large function that is called from several places becomes a routine, which keeps the
// machine code and the time to compile it small. What is known of its inputs for the whole draw is compiled into
// that routine, so a function may have several.
#include "device/native/compiler/lowering.h"

#include <string.h>

enum { LIGHTEST_ROUTINE = 150, CALL_WEIGHT = 40, MOST_SPECIAL_INSTANCES = 2 };

// A function, lowered as a routine.
typedef struct {
    int routine;
    Value inputs;  // what each scalar was there: a parameter, or a term that is known for the whole draw
    Value outputs; // what each became, followed by the function's result
} Instance;

// What calls of one function share.
typedef struct {
    GArray *globals; // the ids of those that it uses
    GArray *instances;
    int64_t weight; // with the routines that it calls counted only as calls; 0 until it is known
} Callee;

// A flow of its own for a routine or a library function, neither of which sees the caller's variables.
typedef struct {
    Flow flow, *outer;
    Unit *outer_unit;
} Isolation;

static void isolate(Lowering *lowering, Isolation *isolation, Unit *unit, Term *mask) {
    *isolation = (Isolation){.outer = lowering->flow, .outer_unit = lowering->unit};
    flow_start(&isolation->flow, lowering->ir, mask);
    lowering->flow = &isolation->flow;
    lowering->unit = unit;
}

static void end_isolation(Lowering *lowering, Isolation *isolation) {
    flow_clear(&isolation->flow);
    lowering->flow = isolation->outer;
    lowering->unit = isolation->outer_unit;
}

static bool is_pointer(const Module *module, uint32_t id) {
    return shader_type_is(module->ids[module->ids[id].instruction->type].type, SpvOpTypePointer);
}

static void bind_parameter(Lowering *lowering, uint32_t parameter, Value value) {
    Unit *unit = lowering->unit;
    unit->values[parameter] = value;
    if (is_pointer(unit->module, parameter))
        unit->pointers[parameter] =
            variable_in_slots(lowering, module_type_of(unit->module, parameter), value);
}

Value call_library(Lowering *lowering, const char *name, int count, const Value *arguments) {
    const Module *library = lowering->library.module;
    char key[64];
    g_snprintf(key, sizeof key, "%s%d", name, arguments[0].count);
    uint32_t function = GPOINTER_TO_UINT(g_hash_table_lookup(library->globals, key));
    if (!flow_is_reachable(lowering->flow)) return value_zero(lowering, module_type_of(library, function));

    Isolation isolation;
    isolate(lowering, &isolation, &lowering->library, ir_bool(lowering->ir, true));
    for (int i = 0; i < count; i++)
        bind_parameter(lowering, library->ids[function].instruction[1 + i].result, arguments[i]);
    Value result = function_lower(lowering, function, (guint64)lowering->ir->next_id);
    end_isolation(lowering, &isolation);
    return result;
}

static void collect_globals(const Module *module, uint32_t id, bool *seen, GArray *globals) {
    if (seen[id]) return;
    seen[id] = true;
    const Definition *definition = &module->ids[id];
    const Instruction *at = definition->instruction;
    if (at->op == SpvOpVariable && at->operands[0] != SpvStorageClassFunction)
        g_array_append_val(globals, id);
    for (; definition->end && at < definition->end; at++) {
        if (at->op == SpvOpLoad || at->op == SpvOpStore || at->op == SpvOpAccessChain)
            collect_globals(module, at->operands[0], seen, globals);
        if (at->op == SpvOpExtInst && at->operands[1] == GLSLstd450Modf)
            collect_globals(module, at->operands[3], seen, globals);
        for (int i = 0; at->op == SpvOpFunctionCall && i < at->count; i++)
            collect_globals(module, at->operands[i], seen, globals);
    }
}

static Callee *callee_for(Lowering *lowering, uint32_t function) {
    Callee *callee = g_hash_table_lookup(lowering->instances, GUINT_TO_POINTER(function));
    if (callee) return callee;
    callee = g_new(Callee, 1);
    *callee = (Callee){.globals = g_array_new(false, false, sizeof(uint32_t)),
                       .instances = g_array_new(false, false, sizeof(Instance))};
    g_autofree bool *seen = g_new0(bool, lowering->shader.module->id_count);
    collect_globals(lowering->shader.module, function, seen, callee->globals);
    g_hash_table_insert(lowering->instances, GUINT_TO_POINTER(function), callee);
    return callee;
}

void callee_free(void *item) {
    Callee *callee = item;
    g_array_unref(callee->globals);
    g_array_unref(callee->instances);
    g_free(callee);
}

// A global or an argument, as the caller has it and as the routine knows it.
typedef struct {
    uint32_t inner;
    Pointer declared;
    Pointer outer; // to what passes through the port. For a table, that is its one slot.
} Port;

static Port port_for(uint32_t inner, Pointer pointer) {
    static const ShaderType one_slot = {.size = 1};
    Pointer slot = {.variable = pointer.variable,
                    .storage = STORAGE_SLOTS,
                    .offset = pointer.table_slot,
                    .type = &one_slot};
    return (Port){inner, pointer, pointer.storage == STORAGE_TABLE ? slot : pointer};
}

// Gives the routine its own copy of what passes through, and returns where that is.
static Pointer open_port(Lowering *lowering, const Port *port, Value value) {
    Pointer slots = variable_in_slots(lowering, port->outer.type, value),
            *inner = &lowering->unit->pointers[port->inner];
    slots.variable = port->outer.variable;
    *inner = port->declared.storage == STORAGE_TABLE ? port->declared : slots;
    inner->table_slot = slots.offset;
    lowering->unit->values[port->inner] = value;
    return slots;
}

// NULL if an argument is in memory, which a routine could not find.
static GArray *list_ports(Lowering *lowering, const Callee *callee, const Instruction *call) {
    const Unit *unit = lowering->unit;
    g_autoptr(GArray) ports = g_array_new(false, false, sizeof(Port));
    for (guint i = 0; i < callee->globals->len; i++) {
        uint32_t global = g_array_index(callee->globals, uint32_t, i);
        Port port = port_for(global, unit->pointers[global]);
        if (port.outer.storage == STORAGE_SLOTS) g_array_append_val(ports, port);
    }
    for (int i = 1; i < call->count; i++) {
        uint32_t argument = call->operands[i];
        Pointer pointer = unit->pointers[argument];
        if (!is_pointer(unit->module, argument))
            pointer = (Pointer){.fixed = value_of(lowering, argument).scalars,
                                .type = module_type_of(unit->module, argument)};
        if (pointer.storage == STORAGE_MEMORY || pointer.index) return NULL;
        g_array_append_vals(
            ports, (Port[]){port_for(unit->module->ids[call->operands[0]].instruction[i].result, pointer)},
            1);
    }
    return g_steal_pointer(&ports);
}

// The scalars behind the ports, with room for `spare` more: the routine's copies, or else the caller's own.
static Value read_ports(Lowering *lowering, const GArray *ports, const Pointer *copies, int spare) {
    int count = spare, filled = 0;
    for (guint i = 0; i < ports->len; i++) count += g_array_index(ports, Port, i).outer.type->size;
    Value all = value_new(lowering, count);
    for (guint i = 0; i < ports->len; i++) {
        Value part = pointer_load(lowering, copies ? copies[i] : g_array_index(ports, Port, i).outer);
        for (int j = 0; j < part.count; j++) all.scalars[filled++] = part.scalars[j];
    }
    return all;
}

static bool accepts(const Instance *instance, Value inputs, bool exactly) {
    for (int i = 0; i < inputs.count; i++) {
        const Term *has = instance->inputs.scalars[i], *given = inputs.scalars[i];
        bool is_parameter = has->operation == OP_PARAMETER;
        if (is_parameter ? given->rate > has->rate || (exactly && given->rate < has->rate) : has != given)
            return false;
    }
    return true;
}

static Term *add_parameter(Ir *ir, TermType type, Rate rate) {
    Term *parameter = ir_append(ir, (Term){OP_PARAMETER, type, rate, .detail = ir->routine->parameters->len});
    g_ptr_array_add(ir->routine->parameters, parameter);
    return parameter;
}

// After a few instances, a float that differs from one call to the next is a parameter even if it is constant.
// An int may be the number of a sampler, and so must stay what it is.
static Value choose_parameters(Lowering *lowering, const Callee *callee, Value given) {
    Value inputs = value_of_terms(lowering, given.count, given.scalars);
    for (int i = 0; i < inputs.count; i++) {
        Term *input = inputs.scalars[i];
        bool varies = false;
        for (guint j = 0; callee->instances->len >= MOST_SPECIAL_INSTANCES && j < callee->instances->len; j++)
            varies |= input->type == FLOAT &&
                      g_array_index(callee->instances, Instance, j).inputs.scalars[i] != input;
        if (varies || input->rate > RATE_DRAW)
            inputs.scalars[i] = add_parameter(lowering->ir, input->type, MAX(input->rate, RATE_TILE));
    }
    return inputs;
}

static Instance lower_routine(Lowering *lowering, const Callee *callee, uint32_t function,
                              const GArray *ports, Value given) {
    Ir *ir = lowering->ir;
    Unit *unit = lowering->unit;
    Ir caller = *ir;
    Term *is_inside = lowering->is_inside;
    Instance instance = {.routine = (int)ir->routines->len};
    Routine *routine = ir_start_routine(ir);
    Isolation isolation;
    isolate(lowering, &isolation, unit, add_parameter(ir, BOOL, RATE_LANE));
    lowering->is_inside = add_parameter(ir, BOOL, RATE_LANE);
    instance.inputs = choose_parameters(lowering, callee, given);

    Pointer *copies = arena_new(&ir->arena, Pointer, ports->len);
    for (guint i = 0, first = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        copies[i] =
            open_port(lowering, port, value_part(instance.inputs, (int)first, port->outer.type->size));
        first += port->outer.type->size;
    }
    Value result = function_lower(lowering, function, (guint64)instance.routine);
    instance.outputs = read_ports(lowering, ports, copies, result.count);
    memcpy(instance.outputs.scalars + given.count, result.scalars, result.count * sizeof(Term *));
    for (int i = 0; i < instance.outputs.count; i++)
        g_ptr_array_add(routine->results, instance.outputs.scalars[i]);
    routine->last = ir->block;

    for (guint i = 0; i < ports->len; i++)
        unit->pointers[g_array_index(ports, Port, i).inner] = g_array_index(ports, Port, i).declared;
    end_isolation(lowering, &isolation);
    lowering->is_inside = is_inside;
    ir->routine = caller.routine;
    ir->block = caller.block;
    ir->work = caller.work;
    return instance;
}

static const Instance *find_instance(const Callee *callee, Value inputs) {
    for (guint i = 0; i < callee->instances->len; i++) {
        const Instance *instance = &g_array_index(callee->instances, Instance, i);
        g_assert(instance);
        if (accepts(instance, inputs, callee->instances->len < MOST_SPECIAL_INSTANCES)) return instance;
    }
    return NULL;
}

static bool has_all_lanes_of(const Term *mask, const Term *part) {
    return mask == part || term_is(mask, true) ||
           (part->operation == OP_AND &&
            (has_all_lanes_of(mask, part->operands[0]) || has_all_lanes_of(mask, part->operands[1])));
}

// An equal call that has been made by now, for these lanes at least; or NULL.
static Term *earlier_call(const Ir *ir, const Term *wanted) {
    for (const Block *block = ir->block; block; block = block->dominator)
        for (guint i = 0; i < block->terms->len; i++) {
            Term *call = block->terms->pdata[i];
            if (call->operation == OP_CALL && call->detail == wanted->detail &&
                memcmp(call->operands + 1, wanted->operands + 1, (wanted->count - 1) * sizeof(Term *)) == 0 &&
                has_all_lanes_of(call->operands[0], wanted->operands[0]))
                return call;
        }
    return NULL;
}

static Term *make_call(Lowering *lowering, const Instance *instance, Value inputs) {
    Ir *ir = lowering->ir;
    const Routine *routine = ir->routines->pdata[instance->routine];
    Value arguments = value_new(lowering, (int)routine->parameters->len);
    arguments.scalars[0] = flow_mask(lowering->flow);
    arguments.scalars[1] = lowering->is_inside;
    for (int i = 0; i < inputs.count; i++)
        if (instance->inputs.scalars[i]->operation == OP_PARAMETER)
            arguments.scalars[instance->inputs.scalars[i]->detail] = inputs.scalars[i];
    Term wanted = {OP_CALL,
                   NOTHING,
                   RATE_LANE,
                   (uint32_t)instance->routine,
                   .count = arguments.count,
                   .operands = arguments.scalars};
    Term *earlier = routine->touches_memory ? NULL : earlier_call(ir, &wanted);
    ir->routine->touches_memory |= routine->touches_memory;
    ir->work += LIGHTEST_ROUTINE;
    return earlier ? earlier : ir_append(ir, wanted);
}

// Returns what each input has become, followed by the function's result.
static Value call_instance(Lowering *lowering, const Instance *instance, Value inputs) {
    Ir *ir = lowering->ir;
    Term *call = make_call(lowering, instance, inputs);

    Value outputs = value_of_terms(lowering, instance->outputs.count, instance->outputs.scalars);
    for (int i = 0; i < outputs.count; i++) {
        Term *output = outputs.scalars[i];
        if (output->operation == OP_PARAMETER)
            outputs.scalars[i] = call->operands[output->detail];
        else if (output->rate > RATE_DRAW)
            outputs.scalars[i] = ir_find(ir, (Term){OP_RESULT, output->type, output->rate, (uint32_t)i,
                                                    .count = 1, .operands = &call});
    }
    return outputs;
}

static int64_t own_weight(Lowering *lowering, uint32_t id);

// A thin wrapper around a routine is not one itself, since each call spills every register.
static bool deserves_routine(Lowering *lowering, uint32_t id) {
    const Definition *function = &lowering->shader.module->ids[id];
    return function->calls >= 2 && !function->discards && function->end->weight_before >= LIGHTEST_ROUTINE &&
           own_weight(lowering, id) >= LIGHTEST_ROUTINE;
}

static int64_t own_weight(Lowering *lowering, uint32_t id) {
    const Definition *function = &lowering->shader.module->ids[id];
    Callee *callee = callee_for(lowering, id);
    if (callee->weight > 0) return callee->weight;
    int64_t weight = 1;
    for (const Instruction *at = function->instruction; at < function->end && weight < LIGHTEST_ROUTINE; at++)
        weight += at->op != SpvOpFunctionCall                   ? at[1].weight_before - at->weight_before
                  : deserves_routine(lowering, at->operands[0]) ? CALL_WEIGHT
                                                                : own_weight(lowering, at->operands[0]);
    return callee->weight = weight;
}

// Returns false if the call is better inlined.
static bool call_routine(Lowering *lowering, const Instruction *call, Value *result) {
    uint32_t id = call->operands[0];
    if (lowering->unit != &lowering->shader || lowering->variant->inlines_all ||
        !deserves_routine(lowering, id))
        return false;
    Callee *callee = callee_for(lowering, id);
    g_autoptr(GArray) ports = list_ports(lowering, callee, call);
    if (!ports) return false;
    Value inputs = read_ports(lowering, ports, NULL, 0);
    if (!value_changes_within_draw(inputs)) return false; // it will all be worked out once for the draw

    const Instance *known = find_instance(callee, inputs);
    Instance instance = known ? *known : lower_routine(lowering, callee, id, ports, inputs);
    if (!known) g_array_append_val(callee->instances, instance);
    Value outputs = call_instance(lowering, &instance, inputs);
    for (guint i = 0, first = 0; i < ports->len; i++) {
        Pointer outer = g_array_index(ports, Port, i).outer;
        pointer_store(lowering, outer, value_part(outputs, (int)first, outer.type->size));
        first += outer.type->size;
    }
    *result = value_part(outputs, inputs.count, outputs.count - inputs.count);
    return true;
}

Value call_lower(Lowering *lowering, const Instruction *call) {
    Unit *unit = lowering->unit;
    const Definition *function = &unit->module->ids[call->operands[0]];
    if (unit == &lowering->library && g_str_has_prefix(function->name, "loadWords(")) {
        Term *index = pointer_load(lowering, unit->pointers[call->operands[1]]).scalars[0];
        return image_load_words(lowering, index,
                                (int)value_of(lowering, call->operands[2]).scalars[0]->detail);
    }
    Value result;
    if (call_routine(lowering, call, &result)) return result;

    for (int i = 1; i < call->count; i++) {
        uint32_t argument = call->operands[i], parameter = function->instruction[i].result;
        if (is_pointer(unit->module, argument))
            unit->pointers[parameter] = unit->pointers[argument];
        else
            unit->values[parameter] = value_of(lowering, argument);
    }
    return function_lower(lowering, call->operands[0], lowering->frame.path * 1000003 + call->result);
}
