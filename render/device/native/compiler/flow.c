#include "device/native/compiler/flow.h"

#include <string.h>

// Below this many operations, running code for no lane costs less than asking whether any wants it.
enum { WORTH_SKIPPING = 20 };

struct Arrival {
    Block *from;
    Lanes *rows; // those who wait at each scope, up to the one arrived at
    Arrival *earlier;
};

void flow_start(Flow *flow, Ir *ir, Term *mask) {
    *flow = (Flow){.ir = ir, .scopes = g_array_new(false, false, sizeof(Scope))};
    flow_add_slot(flow, mask);
}

void flow_clear(Flow *flow) {
    g_free(flow->running.slots);
    g_array_unref(flow->scopes);
}

int flow_add_slot(Flow *flow, Term *value) {
    Lanes *running = &flow->running;
    if (running->count == flow->capacity) {
        flow->capacity = 2 * flow->capacity + 64;
        running->slots = g_renew(Term *, running->slots, flow->capacity);
    }
    running->slots[running->count] = value;
    return running->count++;
}

Lanes lanes_copy(Ir *ir, Lanes lanes) {
    Lanes copy = {arena_new(&ir->arena, Term *, lanes.count), lanes.count};
    memcpy(copy.slots, lanes.slots, lanes.count * sizeof(Term *));
    return copy;
}

static void resume(Flow *flow, Lanes lanes) {
    memcpy(flow->running.slots, lanes.slots, lanes.count * sizeof(Term *));
    flow->running.count = lanes.count;
}

static Lanes *save_waiting(const Flow *flow, int scopes) {
    Lanes *rows = arena_new(&flow->ir->arena, Lanes, scopes + 1);
    for (int i = 0; i < scopes; i++) rows[i] = flow_scope(flow, i)->waiting;
    return rows;
}

Lanes *flow_save(const Flow *flow) {
    Lanes *rows = save_waiting(flow, (int)flow->scopes->len);
    rows[flow->scopes->len] = lanes_copy(flow->ir, flow->running);
    return rows;
}

void flow_restore(Flow *flow, const Lanes *rows) {
    for (guint i = 0; i < flow->scopes->len; i++) flow_scope(flow, (int)i)->waiting = rows[i];
    resume(flow, rows[flow->scopes->len]);
}

static int innermost(const Flow *flow) { return (int)flow->scopes->len - 1; }

int flow_open(Flow *flow, uint32_t label) {
    Scope scope = {.label = label,
                   .waiting = lanes_copy(flow->ir, flow->running),
                   .entry_mask = flow_mask(flow),
                   .frequency = flow->ir->block->frequency};
    scope.waiting.slots[SLOT_MASK] = ir_bool(flow->ir, false);
    g_array_append_val(flow->scopes, scope);
    return innermost(flow);
}

int flow_find(const Flow *flow, uint32_t label) {
    int index = innermost(flow);
    while (index >= 0 && flow_scope(flow, index)->label != label) index--;
    return index;
}

static bool holds_lanes(const Scope *scope) {
    return scope->is_divided || !term_is(scope->waiting.slots[SLOT_MASK], 0);
}

// Branches to the end of the innermost scope where lanes wait, going no further out than `limit`.
static int leave(Flow *flow, int limit) {
    int index = innermost(flow);
    while (index > limit && !holds_lanes(flow_scope(flow, index))) index--;
    Scope *scope = flow_scope(flow, index);
    Arrival *arrival = arena_new(&flow->ir->arena, Arrival, 1);
    *arrival = (Arrival){flow->ir->block, save_waiting(flow, index + 1), scope->arrivals};
    scope->arrivals = arrival;
    flow->ir->block = NULL;
    return index;
}

void flow_jump(Flow *flow, int index) {
    Ir *ir = flow->ir;
    bool is_alone = true;
    for (int i = index; i <= innermost(flow); i++) is_alone &= !holds_lanes(flow_scope(flow, i));

    // Most of these selections are never read, so they do not count as work.
    int64_t work = ir->work;
    Lanes *waiting = &flow_scope(flow, index)->waiting;
    Lanes all = lanes_copy(ir, (Lanes){flow->running.slots, waiting->count});
    for (int i = SLOT_MASK + 1; !is_alone && i < all.count; i++)
        all.slots[i] = term_select(ir, flow_mask(flow), all.slots[i], waiting->slots[i]);
    all.slots[SLOT_MASK] = term_binary(ir, OP_OR, flow_mask(flow), waiting->slots[SLOT_MASK]);
    *waiting = all;
    ir->work = work;

    for (int i = leave(flow, index); i > index; i--) flow_scope(flow, i)->lost_lanes = true;
}

// Ends the current block, and returns the two that follow it.
static void branch(Ir *ir, Term *condition, double odds, Block *sides[2]) {
    Block *from = ir->block;
    from->condition = condition;
    for (int i = 0; i < 2; i++) {
        sides[i] = ir_add_block(ir, from, from->frequency * (i == 0 ? odds : 0.5));
        block_jump(from, sides[i]);
        if (condition->rate > RATE_DRAW) continue;
        sides[i]->region = from->region;
        sides[i]->reached =
            term_binary(ir, OP_AND, from->reached, i == 0 ? condition : term_not(ir, condition));
    }
}

static void skip_if_empty(Flow *flow, double odds) {
    Ir *ir = flow->ir;
    Term *mask = flow_mask(flow);
    if (term_is(mask, 0)) leave(flow, 0);
    if (mask->operation == OP_CONSTANT || mask == ir->block->occupied) return;
    Block *sides[2];
    branch(ir, term_any(ir, mask), odds, sides);
    ir->block = sides[1];
    leave(flow, 0);
    ir->block = sides[0];
    ir->block->occupied = mask;
}

void flow_skip_if_empty(Flow *flow) {
    if (flow_is_reachable(flow)) skip_if_empty(flow, 1);
}

// Where uniforms settle both the way taken and each way's value, the result is known for the whole draw.
static Term *merge(Ir *ir, Arrival *const *arrivals, int count, int row, int slot) {
    Term *first = arrivals[0]->rows[row].slots[slot];
    Rate rate = RATE_CONSTANT;
    bool differs = false;
    for (int i = 0; i < count; i++) {
        differs |= arrivals[i]->rows[row].slots[slot] != first;
        rate = MAX(rate, arrivals[i]->rows[row].slots[slot]->rate);
    }
    if (!differs) return first;
    if (rate <= RATE_DRAW && ir->block->region != ir->block) {
        for (int i = 1; i < count; i++)
            first = term_select(ir, arrivals[i]->from->reached, arrivals[i]->rows[row].slots[slot], first);
        return first;
    }
    Term *phi = ir_append(ir, (Term){OP_PHI, first->type, MAX(rate, RATE_TILE), .count = count});
    for (int i = 0; i < count; i++) phi->operands[i] = arrivals[i]->rows[row].slots[slot];
    ir->work--;
    return phi;
}

static Block *add_meeting_block(Ir *ir, Arrival *const *arrivals, int count, double frequency) {
    Block *dominator = NULL, *region = arrivals[0]->from->region;
    Term *reached = ir_bool(ir, false);
    for (int i = 0; i < count; i++) {
        dominator = block_common_dominator(dominator, arrivals[i]->from);
        reached = term_binary(ir, OP_OR, reached, arrivals[i]->from->reached);
        if (arrivals[i]->from->region != region) region = NULL;
    }
    Block *block = ir_add_block(ir, dominator, frequency);
    for (int i = 0; i < count; i++) block_jump(arrivals[i]->from, block);
    if (region) {
        block->region = region;
        block->reached = reached;
    }
    return block;
}

// Goes on at the end of the innermost scope, with no lane running yet.
static void gather(Flow *flow) {
    Ir *ir = flow->ir;
    Scope *scope = flow_scope(flow, innermost(flow));
    if (flow_is_reachable(flow)) flow_jump(flow, innermost(flow));
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (; scope->arrivals; scope->arrivals = scope->arrivals->earlier)
        g_ptr_array_add(list, scope->arrivals);
    if (list->len == 0) return;

    Arrival **arrivals = (Arrival **)list->pdata;
    int count = (int)list->len;
    bool goes_straight_on = count == 1 && arrivals[0]->from->frequency == scope->frequency;
    ir->block =
        goes_straight_on ? arrivals[0]->from : add_meeting_block(ir, arrivals, count, scope->frequency);
    for (int row = 0; row <= innermost(flow); row++) {
        Lanes merged = arrivals[0]->rows[row];
        bool differs = false;
        for (int i = 1; i < count; i++) differs |= arrivals[i]->rows[row].slots != merged.slots;
        if (differs) merged = lanes_copy(ir, merged);
        for (int slot = 0; differs && slot < merged.count; slot++)
            merged.slots[slot] = merge(ir, arrivals, count, row, slot);
        flow_scope(flow, row)->waiting = merged;
    }
}

static void resume_and_pop(Flow *flow) {
    Scope scope = *flow_scope(flow, innermost(flow));
    g_array_set_size(flow->scopes, innermost(flow));
    resume(flow, scope.waiting);
    if (!scope.lost_lanes) flow->running.slots[SLOT_MASK] = scope.entry_mask;
    if (flow_is_reachable(flow) && term_is(flow_mask(flow), 0) && flow->scopes->len > 0) leave(flow, 0);
}

void flow_close(Flow *flow) {
    gather(flow);
    resume_and_pop(flow);
}

static void if_lanes_agree(Flow *flow, int scope, Term *condition, const Code sides[2]) {
    Lanes *rows = flow_save(flow);
    Block *blocks[2];
    branch(flow->ir, condition, 0.5, blocks);
    for (int i = 0; i < 2; i++) {
        flow_restore(flow, rows);
        flow->ir->block = blocks[i];
        sides[i].lower(sides[i].context);
        if (flow_is_reachable(flow)) flow_jump(flow, scope);
    }
    flow_close(flow);
}

// An empty side goes first: its lanes then wait with the values that they came with, which takes no selection.
static void if_lanes_disagree(Flow *flow, int scope, Term *condition, const Code sides[2]) {
    Ir *ir = flow->ir;
    Lanes before = lanes_copy(ir, flow->running);
    flow_scope(flow, scope)->is_divided = true;
    for (int turn = 0; turn < 2; turn++) {
        int i = turn ^ (sides[1].weight < sides[0].weight);
        resume(flow, before);
        flow->running.slots[SLOT_MASK] =
            term_binary(ir, OP_AND, before.slots[SLOT_MASK], i == 0 ? condition : term_not(ir, condition));
        if (sides[i].weight >= WORTH_SKIPPING) skip_if_empty(flow, 0.5);
        if (flow_is_reachable(flow)) sides[i].lower(sides[i].context);
        gather(flow);
        if (!flow_is_reachable(flow)) break; // it ended in a loop that no lane leaves
    }
    resume_and_pop(flow);
}

void flow_if(Flow *flow, uint32_t label, Term *condition, Code if_true, Code if_false) {
    const Code sides[2] = {if_true, if_false};
    int scope = flow_open(flow, label);
    if (condition->rate == RATE_CONSTANT) {
        sides[!condition->detail].lower(sides[!condition->detail].context);
        flow_close(flow);
    } else {
        (condition->rate < RATE_LANE ? if_lanes_agree : if_lanes_disagree)(flow, scope, condition, sides);
    }
}
