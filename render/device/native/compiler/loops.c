#include "device/native/compiler/loops.h"

// Unrolling turns counters and array indices into constants, but costs compile time.
enum { MOST_UNROLLED_TRIPS = 64, MOST_UNROLLED_WORK = 500, MOST_UNROLLING_EFFORT = 50000 };
static const double TRIPS_GUESSED = 8;

// All that lowering a trip changes.
typedef struct {
    IrMark ir;
    Lanes *rows;
    Scope *scopes;
} Checkpoint;

static Checkpoint checkpoint(const Flow *flow) {
    Checkpoint point = {ir_mark(flow->ir), flow_save(flow),
                        arena_new(&flow->ir->arena, Scope, flow->scopes->len)};
    for (guint i = 0; i < flow->scopes->len; i++) point.scopes[i] = *flow_scope(flow, (int)i);
    return point;
}

static void go_back(Flow *flow, const Checkpoint *point) {
    ir_rewind(flow->ir, point->ir);
    for (guint i = 0; i < flow->scopes->len; i++) *flow_scope(flow, (int)i) = point->scopes[i];
    flow_restore(flow, point->rows);
}

static bool unroll(Flow *flow, Code trip, const Checkpoint *start) {
    const Ir *ir = flow->ir;
    int64_t effort = ir->effort;
    for (int i = 0; i <= MOST_UNROLLED_TRIPS; i++) {
        trip.lower(trip.context);
        if (!flow_is_reachable(flow)) return true;
        if (i > 0 &&
            (ir->work - start->ir.work > MOST_UNROLLED_WORK || ir->effort - effort > MOST_UNROLLING_EFFORT))
            break;
    }
    return false;
}

// Starts the loop's first block, and returns the rows as they are there.
static Lanes *enter(Flow *flow, const Lanes *before, const Rate *rates) {
    Ir *ir = flow->ir;
    Block *head = ir_add_block(ir, ir->block, ir->block->frequency * TRIPS_GUESSED);
    block_jump(ir->block, head);
    ir->block = head;
    int64_t work = ir->work;
    Lanes *rows = flow_save(flow);
    for (guint row = 0; row <= flow->scopes->len; row++) {
        rows[row] = lanes_copy(ir, before[row]);
        for (Term **slot = rows[row].slots; slot < rows[row].slots + rows[row].count; slot++, rates++)
            if (*rates != RATE_CONSTANT)
                *slot = ir_append(ir, (Term){OP_PHI, (*slot)->type, MAX(*rates, (*slot)->rate), .count = 2,
                                             .operands = (Term *[]){*slot, *slot}});
    }
    ir->work = work;
    flow_restore(flow, rows);
    head->occupied = flow_mask(flow);
    return rows;
}

// Hands the phis their values for the next trip. Returns false, with the rates raised, if these were too low.
static bool close_phis(const Flow *flow, const Lanes *at_head, Rate *rates) {
    const Lanes *at_end = flow_save(flow);
    bool holds = true;
    for (guint row = 0; row <= flow->scopes->len; row++)
        for (int slot = 0; slot < at_head[row].count; slot++, rates++) {
            Term *first = at_head[row].slots[slot], *next = at_end[row].slots[slot];
            if (first == next) continue;
            if (*rates != RATE_CONSTANT && next->rate <= first->rate) {
                first->operands[1] = next;
                continue;
            }
            *rates = MAX(next->rate, RATE_TILE);
            holds = false;
        }
    return holds;
}

void loop_lower(Flow *flow, Code trip, LoopNotes *notes) {
    Ir *ir = flow->ir;
    flow_skip_if_empty(flow);
    if (!flow_is_reachable(flow)) return;
    Checkpoint start = checkpoint(flow);
    if (!notes->is_too_long && unroll(flow, trip, &start)) return;
    notes->is_too_long = true;

    int count = 0;
    for (guint row = 0; row <= flow->scopes->len; row++) count += start.rows[row].count;
    if (notes->count != count) *notes = (LoopNotes){true, arena_new(&ir->arena, Rate, count), count};
    for (;;) {
        go_back(flow, &start);
        const Lanes *at_head = enter(flow, start.rows, notes->rates);
        Block *head = ir->block;
        trip.lower(trip.context);
        flow_skip_if_empty(flow);
        if (!flow_is_reachable(flow)) return;
        if (!close_phis(flow, at_head, notes->rates)) continue;
        block_jump(ir->block, head);
        ir->block = NULL;
        return;
    }
}
