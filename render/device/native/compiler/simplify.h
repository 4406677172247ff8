// Arithmetic on terms, folded and simplified as it is built. Nothing is reordered or fused, so an expression rounds
// alike wherever it stands. As on GPUs, x * 0 and x + 0 are dropped without regard for NaN or the sign of zero.
#pragma once

#include "device/native/compiler/ir.h"

// Operands that the operation does not take are NULL.
Term *term_apply(Ir *ir, Operation operation, Term *a, Term *b, Term *c);

static inline Term *term_unary(Ir *ir, Operation operation, Term *a) {
    return term_apply(ir, operation, a, NULL, NULL);
}

static inline Term *term_binary(Ir *ir, Operation operation, Term *a, Term *b) {
    return term_apply(ir, operation, a, b, NULL);
}

static inline Term *term_select(Ir *ir, Term *condition, Term *if_true, Term *if_false) {
    return if_true == if_false ? if_true : term_apply(ir, OP_SELECT, condition, if_true, if_false);
}

static inline Term *term_not(Ir *ir, Term *a) { return term_binary(ir, OP_XOR, a, ir_bool(ir, true)); }

Term *term_any(Ir *ir, Term *mask);
