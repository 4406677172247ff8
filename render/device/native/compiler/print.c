// The IR as text. A value's letter gives its rate: d for each draw, t for each tile, v for each lane.
#include "device/native/compiler/ir.h"

#define OPERATION_NAME(name, type) #name,
static const char *const names[] = {ARITHMETIC_OPERATIONS(OPERATION_NAME) OTHER_OPERATIONS(OPERATION_NAME)};

static void print_value(GString *text, const Term *term) {
    if (term->operation != OP_CONSTANT)
        g_string_append_printf(text, " %c%d", "ddtv"[term->rate], term -> id);
    else if (term->type == FLOAT)
        g_string_append_printf(text, " %#.9g", ((Word){.bits = term->detail}).number);
    else
        g_string_append_printf(text, " %d", (int)term->detail);
}

static void print_live_values(GString *text, Term *const *terms, guint count) {
    for (guint i = 0; i < count; i++)
        if (terms[i] && terms[i]->is_live) print_value(text, terms[i]);
    g_string_append_c(text, '\n');
}

static void print_terms(GString *text, const GPtrArray *terms) {
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        if (!term->is_live || term->operation == OP_CONSTANT) continue;
        g_string_append(text, "   ");
        print_value(text, term);
        g_string_append_printf(text, " = %s", names[term->operation]);
        if (!operation_is_arithmetic(term->operation)) g_string_append_printf(text, ".%u", term->detail);
        print_live_values(text, term->operands, term->count);
    }
}

static void print_block(GString *text, const Block *block, const Routine *routine) {
    g_string_append_printf(text, "block%d, frequency %g:\n", block->id, block->frequency);
    print_terms(text, block->terms);
    if (block->condition) {
        g_string_append_printf(text, "    go to block%d, or else block%d, by", block->successors[0]->id,
                               block->successors[1]->id);
        print_live_values(text, &block->condition, 1);
    } else if (block->successors[0]) {
        g_string_append_printf(text, "    go to block%d\n", block->successors[0]->id);
    } else {
        g_string_append(text, "    return");
        print_live_values(text, (Term **)routine->results->pdata, routine->results->len);
    }
}

char *ir_print(const Ir *ir) {
    GString *text = g_string_new("steps:\n");
    print_terms(text, ir->steps);
    for (guint i = 0; i < ir->routines->len; i++) {
        const Routine *routine = ir->routines->pdata[i];
        g_string_append_printf(text, "\nroutine %u\n", i);
        for (guint j = 0; j < routine->blocks->len; j++)
            print_block(text, routine->blocks->pdata[j], routine);
    }
    return g_string_free(text, false);
}
