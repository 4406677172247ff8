// Walks a function's blocks. glslang marks where each `if`, `switch` and loop ends, and each becomes a scope of the
// flow with that label; a branch to such a label is a jump.
#include "device/native/compiler/loops.h"
#include "device/native/compiler/lowering.h"

// Limits that keep the compiler's own stack, memory and time in bounds.
enum { DEEPEST_LOWERING = 4000, MOST_SCRATCH_WORDS = 1 << 18, MOST_TERMS = 1 << 18 };
static const size_t MOST_ARENA_BYTES = (size_t)1 << 29;

enum { WORTH_ASKING_FOR_LANES = 20 };

// The branch from one block to another, and all that follows it up to `stop`, if that is not 0.
typedef struct {
    Lowering *lowering;
    uint32_t from, to, stop;
} Path;

static const Instruction *block_at(const Lowering *lowering, uint32_t label) {
    return lowering->unit->module->ids[label].instruction;
}

// A phi, which glslang uses for && and ||, is a variable that each branch to its block sets.
static void set_phis(Lowering *lowering, uint32_t from, uint32_t to) {
    for (const Instruction *phi = block_at(lowering, to) + 1; phi->op == SpvOpPhi; phi++)
        for (int i = 0; i < phi->count; i += 2)
            if (phi->operands[i + 1] == from)
                pointer_store(lowering, lowering->unit->pointers[phi->result],
                              value_of(lowering, phi->operands[i]));
}

static void walk_path(void *context);
static uint32_t walk_block(Lowering *lowering, uint32_t *label, const Instruction *at);

static Code code_for(Path *path, uint32_t end) {
    int64_t weight =
        block_at(path->lowering, end)->weight_before - block_at(path->lowering, path->to)->weight_before;
    bool is_jump = flow_find(path->lowering->flow, path->to) >= 0;
    return (Code){walk_path, path, is_jump ? 0 : MAX(weight, 0)};
}

static void do_nothing(void *context G_GNUC_UNUSED) {}

// After lanes may have left: the rest of a loop's body, or of a long function, is worth skipping.
static void skip_if_worthwhile(Lowering *lowering, Term *mask_before, const Instruction *at) {
    if (flow_mask(lowering->flow) == mask_before) return;
    const Block *block = lowering->ir->block;
    bool in_loop = block && block->frequency > flow_scope(lowering->flow, lowering->frame.scope)->frequency;
    if (in_loop || lowering->frame.function->end->weight_before - at->weight_before >= WORTH_ASKING_FOR_LANES)
        flow_skip_if_empty(lowering->flow);
}

static uint32_t lower_if(Lowering *lowering, uint32_t label, const Instruction *branch, uint32_t end) {
    Path yes = {lowering, label, branch->operands[1], 0}, no = {lowering, label, branch->operands[2], 0};
    flow_if(lowering->flow, end, value_of(lowering, branch->operands[0]).scalars[0], code_for(&yes, no.to),
            code_for(&no, end));
    return end;
}

// A loop's own condition: one way is out of the loop, and the other goes on.
static uint32_t lower_exit(Lowering *lowering, uint32_t label, const Instruction *branch) {
    Term *condition = value_of(lowering, branch->operands[0]).scalars[0];
    bool leaves_if_true = flow_find(lowering->flow, branch->operands[1]) >= 0;
    Path out = {lowering, label, branch->operands[leaves_if_true ? 1 : 2], 0};
    flow_if(lowering->flow, 0, leaves_if_true ? condition : term_not(lowering->ir, condition),
            (Code){walk_path, &out, 0}, (Code){do_nothing, NULL, 0});
    return branch->operands[leaves_if_true ? 2 : 1];
}

static Term *chooses_case(Lowering *lowering, const Instruction *choice, uint32_t label) {
    Ir *ir = lowering->ir;
    Term *selector = value_of(lowering, choice->operands[0]).scalars[0];
    Term *named = ir_bool(ir, false), *any = named;
    for (int i = 2; i < choice->count; i += 2) {
        Term *equal = term_binary(ir, OP_IEQ, selector, ir_constant(ir, INT, choice->operands[i]));
        if (choice->operands[i + 1] == label) named = term_binary(ir, OP_OR, named, equal);
        if (choice->operands[1] == label) any = term_binary(ir, OP_OR, any, equal);
    }
    return choice->operands[1] == label ? term_binary(ir, OP_OR, named, term_not(ir, any)) : named;
}

// The case after `label` in the source, or else `end`. glslang numbers their labels in that order.
static uint32_t next_case(const Instruction *choice, uint32_t label, uint32_t end) {
    uint32_t next = UINT32_MAX;
    for (int i = 1; i < choice->count; i += 2)
        if (choice->operands[i] > label && choice->operands[i] != end) next = MIN(next, choice->operands[i]);
    return next == UINT32_MAX ? end : next;
}

// Each case is an `if`, taken by all lanes that chose it or an earlier one and have not left by a `break`.
static uint32_t lower_switch(Lowering *lowering, uint32_t label, const Instruction *choice, uint32_t end) {
    Term *has_started = ir_bool(lowering->ir, false);
    flow_open(lowering->flow, end);
    for (uint32_t at = next_case(choice, 0, end); at != end && flow_is_reachable(lowering->flow);) {
        Path path = {lowering, label, at, next_case(choice, at, end)};
        has_started = term_binary(lowering->ir, OP_OR, has_started, chooses_case(lowering, choice, at));
        Code body = code_for(&path, path.stop);
        flow_if(lowering->flow, 0, has_started, body, (Code){do_nothing, NULL, 0});
        at = path.stop;
    }
    flow_close(lowering->flow);
    return end;
}

typedef struct {
    Lowering *lowering;
    uint32_t head, next; // `next` is where a `continue` goes
} Loop;

static void lower_trip(void *context) {
    const Loop *loop = context;
    Lowering *lowering = loop->lowering;
    uint32_t label = loop->head;
    flow_open(lowering->flow, loop->next);
    uint32_t body = walk_block(lowering, &label, block_at(lowering, loop->head) + 1);
    walk_path(&(Path){lowering, label, body, 0});
    flow_close(lowering->flow);
    walk_path(&(Path){lowering, 0, loop->next, loop->head});
}

static uint32_t lower_loop(Lowering *lowering, uint32_t head, const Instruction *merge) {
    guint64 key = lowering->frame.path * 1000003 + head;
    LoopNotes *notes = g_hash_table_lookup(lowering->loop_notes, &key);
    if (!notes) {
        notes = arena_new(&lowering->ir->arena, LoopNotes, 1);
        g_hash_table_insert(lowering->loop_notes, g_memdup2(&key, sizeof key), notes);
    }
    flow_open(lowering->flow, merge->operands[0]);
    loop_lower(lowering->flow, (Code){lower_trip, &(Loop){lowering, head, merge->operands[1]}, 0}, notes);
    flow_close(lowering->flow);
    return merge->operands[0];
}

static void lower_return(Lowering *lowering, const Instruction *instruction) {
    if (instruction->op == SpvOpReturnValue)
        pointer_store(lowering, (Pointer){.storage = STORAGE_SLOTS, .offset = lowering->frame.result_slot},
                      value_of(lowering, instruction->operands[0]));
    flow_jump(lowering->flow, lowering->frame.scope);
}

static void lower_discard(Lowering *lowering) {
    lowering->flow->running.slots[lowering->kept_slot] = ir_bool(lowering->ir, false);
    flow_jump(lowering->flow, 0);
}

static bool can_go_on(Lowering *lowering) {
    const Ir *ir = lowering->ir;
    if (ir->scratch_words > MOST_SCRATCH_WORDS)
        lowering_give_up(lowering, "over 1 MiB of arrays for each pixel");
    if (lowering->depth > DEEPEST_LOWERING || ir->routine->terms->len > MOST_TERMS ||
        ir->arena.bytes > MOST_ARENA_BYTES)
        lowering_give_up(lowering, "this much code");
    if (lowering->lack) lowering->ir->block = NULL;
    return flow_is_reachable(lowering->flow);
}

// Lowers from `at` to the end of its block, with any construct that it heads, and returns the label that comes
// next. *label becomes 0 if the branch there is made already.
static uint32_t walk_block(Lowering *lowering, uint32_t *label, const Instruction *at) {
    Unit *unit = lowering->unit;
    for (; can_go_on(lowering); at++) {
        const uint32_t *operands = at->operands;
        switch (at->op) {
        case SpvOpBranch: return operands[0];
        case SpvOpBranchConditional: return lower_exit(lowering, *label, at);
        case SpvOpSelectionMerge: {
            uint32_t from = *label;
            *label = 0;
            return (at[1].op == SpvOpSwitch ? lower_switch : lower_if)(lowering, from, at + 1, operands[0]);
        }
        case SpvOpReturn:
        case SpvOpReturnValue:
        case SpvOpUnreachable: lower_return(lowering, at); break;
        case SpvOpKill: lower_discard(lowering); break;
        case SpvOpLoopMerge:
        case SpvOpVariable: break;
        case SpvOpAccessChain: unit->pointers[at->result] = pointer_follow(lowering, at); break;
        case SpvOpStore:
            pointer_store(lowering, unit->pointers[operands[0]], value_of(lowering, operands[1]));
            break;
        case SpvOpLoad: unit->values[at->result] = pointer_load(lowering, unit->pointers[operands[0]]); break;
        case SpvOpPhi: unit->values[at->result] = pointer_load(lowering, unit->pointers[at->result]); break;
        case SpvOpFunctionCall: unit->values[at->result] = call_lower(lowering, at); break;
        default: unit->values[at->result] = expression_lower(lowering, at);
        }
    }
    return 0;
}

static void walk_path(void *context) {
    Path path = *(const Path *)context;
    Lowering *lowering = path.lowering;
    lowering->depth++;
    while (can_go_on(lowering) && path.to != path.stop) {
        set_phis(lowering, path.from, path.to);
        int scope = flow_find(lowering->flow, path.to);
        if (scope >= 0) {
            flow_jump(lowering->flow, scope);
            break;
        }
        const Instruction *first = block_at(lowering, path.to) + 1;
        Term *mask = flow_mask(lowering->flow);
        path.from = first->op == SpvOpLoopMerge ? 0 : path.to;
        path.to = path.from ? walk_block(lowering, &path.from, first) : lower_loop(lowering, path.to, first);
        if (path.to) skip_if_worthwhile(lowering, mask, block_at(lowering, path.to));
    }
    lowering->depth--;
}

Value function_lower(Lowering *lowering, uint32_t id, guint64 path) {
    Flow *flow = lowering->flow;
    const Module *module = lowering->unit->module;
    const Definition *function = &module->ids[id];
    const ShaderType *type = module_type_of(module, id);
    Pointer result = variable_in_slots(lowering, type, value_zero(lowering, type));

    CallFrame caller = lowering->frame;
    lowering->frame = (CallFrame){function, flow_open(flow, id), result.offset, path * 1000003 + id};
    const Instruction *first_block = NULL;
    for (const Instruction *at = function->instruction; at < function->end; at++) {
        if (at->op == SpvOpLabel && !first_block) first_block = at;
        if (at->op == SpvOpVariable) variable_declare(lowering, at);
        if (at->op != SpvOpPhi) continue;
        const ShaderType *phi_type = module_type_of(module, at->result);
        lowering->unit->pointers[at->result] =
            variable_in_slots(lowering, phi_type, value_zero(lowering, phi_type));
    }
    if (first_block) walk_path(&(Path){lowering, 0, first_block->result, 0});
    flow_close(flow);
    lowering->frame = caller;

    Value value = pointer_load(lowering, result);
    flow->running.count = result.offset;
    return value;
}
