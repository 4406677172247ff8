#include "device/native/compiler/ir.h"

#include <string.h>

static guint hash_term(const void *key) {
    const Term *term = key;
    guint hash = (term->operation * 31 + term->type) * 0x9e3779b1U + term->detail;
    for (int i = 0; i < term->count; i++) hash = hash * 0x9e3779b1U + term->operands[i]->id;
    return hash ^ hash >> 15;
}

static gboolean terms_equal(const void *first, const void *second) {
    const Term *a = first, *b = second;
    return a->operation == b->operation && a->type == b->type && a->detail == b->detail &&
           a->count == b->count &&
           (a->count == 0 || memcmp(a->operands, b->operands, a->count * sizeof(Term *)) == 0);
}

static GPtrArray *new_array(Ir *ir) {
    GPtrArray *array = g_ptr_array_new();
    g_ptr_array_add(ir->arrays, array);
    return array;
}

Ir *ir_new(void) {
    Ir *ir = g_new0(Ir, 1);
    ir->known = g_hash_table_new(hash_term, terms_equal);
    ir->arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    ir->steps = new_array(ir);
    ir->routines = new_array(ir);
    return ir;
}

void ir_free(Ir *ir) {
    if (!ir) return;
    g_hash_table_unref(ir->known);
    g_ptr_array_unref(ir->arrays);
    arena_clear(&ir->arena);
    g_free(ir);
}

Routine *ir_start_routine(Ir *ir) {
    ir->routine = arena_new(&ir->arena, Routine, 1);
    *ir->routine = (Routine){.terms = new_array(ir),
                             .blocks = new_array(ir),
                             .parameters = new_array(ir),
                             .results = new_array(ir)};
    g_ptr_array_add(ir->routines, ir->routine);
    ir->block = ir_add_block(ir, NULL, 1);
    return ir->routine;
}

Block *ir_add_block(Ir *ir, Block *dominator, double frequency) {
    Block *block = arena_new(&ir->arena, Block, 1);
    *block = (Block){
        .id = ir->next_id++,
        .dominator = dominator,
        .depth = dominator ? dominator->depth + 1 : 0,
        .frequency = frequency,
        .predecessors = new_array(ir),
        .terms = new_array(ir),
        .occupied = dominator ? dominator->occupied : NULL,
        .region = block,
        .reached = ir_bool(ir, true),
    };
    g_ptr_array_add(ir->routine->blocks, block);
    return block;
}

void block_jump(Block *from, Block *to) {
    from->successors[from->successors[0] != NULL] = to;
    g_ptr_array_add(to->predecessors, from);
}

Block *block_common_dominator(Block *a, Block *b) {
    if (!a) return b;
    while (a != b)
        if (a->depth > b->depth)
            a = a->dominator;
        else
            b = b->dominator;
    return a;
}

IrMark ir_mark(const Ir *ir) {
    return (IrMark){.terms = ir->routine->terms->len,
                    .blocks = ir->routine->blocks->len,
                    .block_terms = ir->block->terms->len,
                    .block = ir->block,
                    .work = ir->work};
}

void ir_rewind(Ir *ir, IrMark mark) {
    GPtrArray *terms = ir->routine->terms;
    for (guint i = mark.terms; i < terms->len; i++)
        if (!term_is_pinned(terms->pdata[i])) g_hash_table_remove(ir->known, terms->pdata[i]);
    g_ptr_array_set_size(terms, (int)mark.terms);
    g_ptr_array_set_size(ir->routine->blocks, (int)mark.blocks);
    g_ptr_array_set_size(mark.block->terms, (int)mark.block_terms);
    mark.block->condition = NULL;
    mark.block->successors[0] = mark.block->successors[1] = NULL;
    ir->block = mark.block;
    ir->work = mark.work;
}

bool term_is_pinned(const Term *term) { return term->operation >= OP_PARAMETER; }

static Term *add_term(Ir *ir, const Term *wanted) {
    Term *term = arena_new(&ir->arena, Term, 1);
    *term = *wanted;
    term->id = ir->next_id++;
    term->operands = arena_new(&ir->arena, Term *, wanted->count);
    for (int i = 0; wanted->operands && i < wanted->count; i++) term->operands[i] = wanted->operands[i];
    term->origin = ir->block;
    g_ptr_array_add(term->rate <= RATE_DRAW ? ir->steps : ir->routine->terms, term);
    return term;
}

Term *ir_find(Ir *ir, Term wanted) {
    Rate given_rate = wanted.rate; // which, for these two, is not that of the operand
    Term *term = g_hash_table_lookup(ir->known, &wanted);
    if (!term) {
        for (int i = 0; i < wanted.count; i++) {
            const Term *operand = wanted.operands[i];
            wanted.rate = MAX(wanted.rate, operand->rate);
            if (operand->earliest && (!wanted.earliest || operand->earliest->depth > wanted.earliest->depth))
                wanted.earliest = operand->earliest;
        }
        if (wanted.operation == OP_ANY || wanted.operation == OP_RESULT) wanted.rate = given_rate;
        if (wanted.rate > RATE_DRAW && !wanted.earliest) wanted.earliest = ir->routine->blocks->pdata[0];
        g_hash_table_add(ir->known, term = add_term(ir, &wanted));
    }
    ir->work += term->rate > RATE_DRAW;
    ir->effort++;
    return term;
}

Term *ir_append(Ir *ir, Term wanted) {
    wanted.earliest = wanted.block = ir->block;
    Term *term = add_term(ir, &wanted);
    g_ptr_array_add(ir->block->terms, term);
    ir->routine->touches_memory |= term->operation >= OP_LOAD && term->operation < OP_CALL;
    ir->work++;
    return term;
}

Term *ir_constant(Ir *ir, TermType type, uint32_t bits) {
    return ir_find(ir, (Term){.operation = OP_CONSTANT, .type = type, .detail = bits});
}
