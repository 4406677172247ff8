#include "device/native/compiler/simplify.h"

#include <math.h>

#define OPERATION_TYPE(name, type) type,
static const TermType result_types[] = {ARITHMETIC_OPERATIONS(OPERATION_TYPE)};

static bool commutes(Operation operation) {
    switch (operation) {
    case OP_FADD:
    case OP_FMUL:
    case OP_FEQ:
    case OP_IADD:
    case OP_IMUL:
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX:
    case OP_IEQ:
    case OP_AND:
    case OP_OR:
    case OP_XOR: return true;
    default: return false;
    }
}

static Word word_of(const Term *term) { return (Word){.bits = term ? term->detail : 0}; }
static bool is_constant(const Term *term) { return !term || term->operation == OP_CONSTANT; }
static bool is_number(const Term *term, float value) {
    return is_constant(term) && word_of(term).number == value;
}
static bool is_all_ones(const Term *term) { return term_is(term, term->type == BOOL ? 1 : UINT32_MAX); }

// NULL unless `term` is the negation of another.
static Term *negated(const Term *term) {
    return term->operation == OP_XOR && is_all_ones(term->operands[1]) ? term->operands[0] : NULL;
}

// Its reciprocal is then exact.
static bool is_power_of_two(const Term *term) {
    uint32_t exponent = term->detail >> 23 & 0xff;
    return is_constant(term) && (term->detail & 0x7fffff) == 0 && exponent > 1 && exponent < 253;
}

static Term *simplify_select(Ir *ir, Term *condition, Term *a, Term *b) {
    if (is_constant(condition)) return condition->detail ? a : b;
    if (negated(condition)) return term_select(ir, negated(condition), b, a);
    if (a->operation == OP_SELECT && a->operands[0] == condition)
        return term_select(ir, condition, a->operands[1], b);
    if (b->operation == OP_SELECT && b->operands[0] == condition)
        return term_select(ir, condition, a, b->operands[2]);
    if (a->type == BOOL)
        return term_binary(ir, OP_OR, term_binary(ir, OP_AND, condition, a),
                           is_all_ones(a) ? b : term_binary(ir, OP_AND, term_not(ir, condition), b));
    if (condition->operation != OP_FLT) return NULL;
    Term *smaller = condition->operands[0], *larger = condition->operands[1];
    if (smaller == a && larger == b) return term_binary(ir, OP_LESSER, a, b);
    return smaller == b && larger == a ? term_binary(ir, OP_GREATER, a, b) : NULL;
}

static Term *simplify_logic(Ir *ir, Operation operation, Term *a, Term *b) {
    if (term_is(b, 0)) return operation == OP_AND ? b : a;
    if (operation == OP_XOR) return is_all_ones(b) ? negated(a) : NULL;
    if (is_all_ones(b)) return operation == OP_AND ? a : b;
    if (a == b) return a;
    if (a->type == BOOL && (negated(a) == b || negated(b) == a)) return ir_bool(ir, operation == OP_OR);
    return NULL;
}

// LLVM leaves a shift by 32 or more undefined, so the distance is cut to five bits here.
static Term *simplify_shift(Ir *ir, Operation operation, Term *a, Term *distance) {
    if (term_is(distance, 0)) return a;
    bool fits = is_constant(distance) ? distance->detail < 32
                                      : distance->operation == OP_AND && term_is(distance->operands[1], 31);
    return fits ? NULL : term_binary(ir, operation, a, term_binary(ir, OP_AND, distance, ir_int(ir, 31)));
}

// Asking of an earlier term lets several questions share one answer.
static Term *simplify_is_number(Ir *ir, const Term *term) {
    if (term->operation == OP_FROM_INT) return ir_bool(ir, true);
    bool is_shifted = (term->operation == OP_FADD || term->operation == OP_FSUB) &&
                      is_constant(term->operands[1]) && isfinite(word_of(term->operands[1]).number);
    bool follows = is_shifted || term->operation == OP_FNEG || term->operation == OP_FABS;
    return follows ? term_unary(ir, OP_IS_NUMBER, term->operands[0]) : NULL;
}

// NULL if nothing applies. A constant operand is the second, where the order is free.
static Term *simplify(Ir *ir, Operation operation, Term *a, Term *b, Term *c) {
    switch (operation) {
    case OP_FADD:
    case OP_FSUB: return is_number(b, 0) ? a : NULL;
    case OP_FMUL:
        if (is_number(b, -1)) return term_unary(ir, OP_FNEG, a);
        return is_number(b, 1) ? a : is_number(b, 0) ? ir_float(ir, 0) : NULL;
    case OP_FDIV:
        return is_power_of_two(b) ? term_binary(ir, OP_FMUL, a, ir_float(ir, 1 / word_of(b).number)) : NULL;
    case OP_FMA:
        return is_number(a, 0) || is_number(b, 0) ? c
               : is_number(c, 0)                  ? term_binary(ir, OP_FMUL, a, b)
                                                  : NULL;
    case OP_FNEG: return a->operation == OP_FNEG ? a->operands[0] : NULL;
    case OP_FABS:
        return a->operation == OP_FNEG || a->operation == OP_FABS ? term_unary(ir, OP_FABS, a->operands[0])
                                                                  : NULL;
    case OP_IS_NUMBER: return simplify_is_number(ir, a);
    case OP_IADD:
    case OP_ISUB: return term_is(b, 0) ? a : NULL;
    case OP_SHL:
    case OP_SHR:
    case OP_SAR: return simplify_shift(ir, operation, a, b);
    case OP_IMUL: return term_is(b, 1) ? a : term_is(b, 0) ? b : NULL;
    case OP_AND:
    case OP_OR:
    case OP_XOR: return simplify_logic(ir, operation, a, b);
    case OP_SELECT: return simplify_select(ir, a, b, c);
    case OP_AS_INT: return a->operation == OP_AS_FLOAT ? a->operands[0] : NULL;
    case OP_AS_FLOAT: return a->operation == OP_AS_INT ? a->operands[0] : NULL;
    default: return NULL;
    }
}

// One order for the operands of a + b and b + a lets the two be shared.
static bool comes_before(const Term *a, const Term *b) {
    g_assert(a && b);
    return a->rate < b->rate || (a->rate == b->rate && a->id < b->id);
}

Term *term_apply(Ir *ir, Operation operation, Term *a, Term *b, Term *c) {
    TermType type = result_types[operation] == ANY_TYPE ? b->type : result_types[operation];
    if (is_constant(a) && is_constant(b) && is_constant(c))
        return ir_constant(ir, type, operation_result(operation, word_of(a), word_of(b), word_of(c)).bits);
    if (commutes(operation) && comes_before(a, b)) return term_apply(ir, operation, b, a, NULL);
    Term *simpler = simplify(ir, operation, a, b, c);
    if (simpler) return simpler;
    return ir_find(ir, (Term){.operation = operation,
                              .type = type,
                              .count = c   ? 3
                                       : b ? 2
                                           : 1,
                              .operands = (Term *[]){a, b, c}});
}

Term *term_any(Ir *ir, Term *mask) {
    if (mask->rate < RATE_LANE) return mask;
    return ir_find(
        ir, (Term){.operation = OP_ANY, .type = BOOL, .rate = RATE_TILE, .count = 1, .operands = &mask});
}
