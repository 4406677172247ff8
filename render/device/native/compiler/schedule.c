#include "device/native/compiler/schedule.h"

// Liveness. A call needs only the arguments that its routine reads, and that only the results that some call reads.

static void mark(GPtrArray *pending, Term *term) {
    if (term->is_live) return;
    term->is_live = true;
    g_ptr_array_add(pending, term);
}

static bool has_effect(const Ir *ir, const Term *term) {
    return term->operation == OP_CALL ? ((Routine *)ir->routines->pdata[term->detail])->touches_memory
                                      : term->type == NOTHING;
}

static void mark_routine(Ir *ir, GPtrArray *pending, Routine *routine) {
    if (routine->is_live) return;
    routine->is_live = true;
    routine->is_result_live = arena_new(&ir->arena, bool, routine->results->len);
    for (guint i = 0; i < routine->blocks->len; i++) {
        const Block *block = routine->blocks->pdata[i];
        if (block->condition) mark(pending, block->condition);
        for (guint j = 0; j < block->terms->len; j++)
            if (has_effect(ir, block->terms->pdata[j])) mark(pending, block->terms->pdata[j]);
    }
}

static bool reads_operand(const Ir *ir, const Term *term, int index) {
    if (term->operation == OP_PHI) return index < (int)term->block->predecessors->len;
    if (term->operation != OP_CALL) return true;
    return ((Term *)((Routine *)ir->routines->pdata[term->detail])->parameters->pdata[index])->is_live;
}

static void mark_operands(Ir *ir, GPtrArray *pending, const Term *term) {
    if (term->operation == OP_CALL || term->operation == OP_RESULT) {
        Routine *routine =
            ir->routines->pdata[(term->operation == OP_CALL ? term : term->operands[0])->detail];
        mark_routine(ir, pending, routine);
        if (term->operation == OP_RESULT) routine->is_result_live[term->detail] = true;
        if (term->operation == OP_RESULT && routine->last)
            mark(pending, routine->results->pdata[term->detail]);
    }
    for (int i = 0; i < term->count; i++)
        if (reads_operand(ir, term, i)) mark(pending, term->operands[i]);
}

static void mark_live_terms(Ir *ir) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    mark_routine(ir, pending, ir->routines->pdata[0]);
    while (pending->len > 0) {
        while (pending->len > 0) {
            Term *term = g_ptr_array_steal_index(pending, pending->len - 1);
            if (term->operation == OP_CALL) g_ptr_array_add(calls, term);
            mark_operands(ir, pending, term);
        }
        for (guint i = 0; i < calls->len; i++) mark_operands(ir, pending, calls->pdata[i]);
    }
}

// Placement. Until a term is placed, its block is the latest that comes before all its uses so far.

static void use_in(Term *term, Block *block) {
    if (term->rate > RATE_DRAW && !term_is_pinned(term))
        term->block = block_common_dominator(term->block, block);
}

// Of blocks that run equally often, the one nearest to where the shader had it keeps the fewest values waiting.
static Block *best_block(const Term *term) {
    Block *best = term->block;
    for (Block *block = best; block != term->earliest;) {
        block = block->dominator;
        if (block->frequency < best->frequency ||
            (block->frequency == best->frequency && block->id >= term->origin->id))
            best = block;
    }
    return best;
}

static void note_uses_at_block_ends(const Ir *ir, const Routine *routine) {
    for (guint i = 0; i < routine->blocks->len; i++) {
        Block *block = routine->blocks->pdata[i];
        if (block->condition) use_in(block->condition, block);
        for (guint j = 0; j < block->terms->len; j++) {
            const Term *phi = block->terms->pdata[j];
            for (int k = 0; phi->operation == OP_PHI && phi->is_live && k < phi->count; k++)
                if (reads_operand(ir, phi, k)) use_in(phi->operands[k], block->predecessors->pdata[k]);
        }
        g_ptr_array_set_size(block->terms, 0);
    }
    for (guint i = 0; routine->last && i < routine->results->len; i++)
        if (routine->is_result_live[i]) use_in(routine->results->pdata[i], routine->last);
}

static void place_terms(const Ir *ir, const Routine *routine) {
    note_uses_at_block_ends(ir, routine);
    for (guint i = routine->terms->len; i-- > 0;) {
        Term *term = routine->terms->pdata[i];
        if (!term->is_live || term->operation == OP_PHI) continue;
        if (!term_is_pinned(term)) term->block = best_block(term);
        for (int j = 0; j < term->count; j++)
            if (reads_operand(ir, term, j)) use_in(term->operands[j], term->block);
    }
    for (guint i = 0; i < routine->terms->len; i++) {
        Term *term = routine->terms->pdata[i];
        if (term->is_live) g_ptr_array_add(term->block->terms, term);
    }
}

void ir_schedule(Ir *ir) {
    mark_live_terms(ir);
    for (guint i = 0; i < ir->routines->len; i++)
        if (((Routine *)ir->routines->pdata[i])->is_live) place_terms(ir, ir->routines->pdata[i]);
}

int ir_count_scheduled(const Ir *ir) {
    guint terms = 0;
    for (guint i = 0; i < ir->routines->len; i++) {
        const Routine *routine = ir->routines->pdata[i];
        for (guint j = 0; routine->is_live && j < routine->blocks->len; j++)
            terms += ((Block *)routine->blocks->pdata[j])->terms->len;
    }
    return (int)terms;
}
