// Instructions that compute. Each is an operation of the IR, a function of shaders/native/, or a rearrangement
// of scalars.
#include "device/native/compiler/lowering.h"

enum { MOST_OPERANDS = 4 };

typedef enum {
    UNKNOWN,
    PLAIN,
    SWAPPED, // the operation with its operands exchanged,
    NEGATED, // with its result negated,
    BOTH,    // or both
    EACH,    // the function, for each component
    WHOLE,   // the function, for all at once
    PAIR,    // the function for each component, and then the second function for each
} Form;

// The library itself uses the operation, if there is one. Its function adds the guards that a shader needs.
typedef struct {
    Form form;
    Operation operation;
    const char *function, *second;
} Rule;

#define OPERATION(form_, name)                                                                               \
    { .form = (form_), .operation = OP_##name }
#define FUNCTION(form_, name)                                                                                \
    { .form = (form_), .operation = OP_CONSTANT, .function = #name }
#define FUNCTIONS(first, second_)                                                                            \
    { .form = PAIR, .operation = OP_CONSTANT, .function = #first, .second = #second_ }
#define GUARDED(operation_, name)                                                                            \
    { .form = EACH, .operation = OP_##operation_, .function = #name }

// clang-format off
static const Rule core_rules[] = {
    [SpvOpFAdd] = OPERATION(PLAIN, FADD),               [SpvOpIAdd] = OPERATION(PLAIN, IADD),
    [SpvOpFSub] = OPERATION(PLAIN, FSUB),               [SpvOpISub] = OPERATION(PLAIN, ISUB),
    [SpvOpFMul] = OPERATION(PLAIN, FMUL),               [SpvOpIMul] = OPERATION(PLAIN, IMUL),
    [SpvOpVectorTimesScalar] = OPERATION(PLAIN, FMUL),  [SpvOpMatrixTimesScalar] = OPERATION(PLAIN, FMUL),
    [SpvOpFDiv] = OPERATION(PLAIN, FDIV),               [SpvOpFMod] = FUNCTION(EACH, modulo),
    [SpvOpSDiv] = GUARDED(SDIV, divideInts),            [SpvOpSMod] = FUNCTION(EACH, moduloInts),
    [SpvOpUDiv] = GUARDED(UDIV, divideUints),           [SpvOpUMod] = FUNCTION(EACH, moduloUints),
    [SpvOpFNegate] = OPERATION(PLAIN, FNEG),            [SpvOpSNegate] = FUNCTION(EACH, negateInt),
    [SpvOpShiftLeftLogical] = OPERATION(PLAIN, SHL),    [SpvOpShiftRightLogical] = OPERATION(PLAIN, SHR),
    [SpvOpShiftRightArithmetic] = OPERATION(PLAIN, SAR),[SpvOpNot] = FUNCTION(EACH, invertBits),
    [SpvOpBitwiseAnd] = OPERATION(PLAIN, AND),          [SpvOpLogicalAnd] = OPERATION(PLAIN, AND),
    [SpvOpBitwiseOr] = OPERATION(PLAIN, OR),            [SpvOpLogicalOr] = OPERATION(PLAIN, OR),
    [SpvOpBitwiseXor] = OPERATION(PLAIN, XOR),          [SpvOpLogicalNotEqual] = OPERATION(PLAIN, XOR),
    [SpvOpLogicalEqual] = OPERATION(NEGATED, XOR),      [SpvOpSelect] = OPERATION(PLAIN, SELECT),
    [SpvOpFOrdLessThan] = OPERATION(PLAIN, FLT),        [SpvOpFOrdGreaterThan] = OPERATION(SWAPPED, FLT),
    [SpvOpFOrdLessThanEqual] = OPERATION(PLAIN, FLE),   [SpvOpFOrdGreaterThanEqual] = OPERATION(SWAPPED, FLE),
    [SpvOpFOrdEqual] = OPERATION(PLAIN, FEQ),           [SpvOpFUnordNotEqual] = OPERATION(NEGATED, FEQ),
    [SpvOpSLessThan] = OPERATION(PLAIN, SLT),           [SpvOpSGreaterThan] = OPERATION(SWAPPED, SLT),
    [SpvOpSGreaterThanEqual] = OPERATION(NEGATED, SLT), [SpvOpSLessThanEqual] = OPERATION(BOTH, SLT),
    [SpvOpULessThan] = OPERATION(PLAIN, ULT),           [SpvOpUGreaterThan] = OPERATION(SWAPPED, ULT),
    [SpvOpUGreaterThanEqual] = OPERATION(NEGATED, ULT), [SpvOpULessThanEqual] = OPERATION(BOTH, ULT),
    [SpvOpIEqual] = OPERATION(PLAIN, IEQ),              [SpvOpINotEqual] = OPERATION(NEGATED, IEQ),
    [SpvOpIsNan] = OPERATION(NEGATED, IS_NUMBER),       [SpvOpIsInf] = FUNCTION(EACH, isInfinite),
    [SpvOpConvertSToF] = OPERATION(PLAIN, FROM_INT),    [SpvOpConvertFToS] = OPERATION(PLAIN, TRUNCATE_TO_INT),
    [SpvOpConvertUToF] = OPERATION(PLAIN, FROM_UINT),   [SpvOpConvertFToU] = FUNCTION(EACH, truncateToUint),
    [SpvOpIAddCarry] = FUNCTIONS(lowSum, carry),        [SpvOpISubBorrow] = FUNCTIONS(lowDifference, borrow),
    [SpvOpUMulExtended] = FUNCTIONS(lowProduct, highProduct), [SpvOpSMulExtended] = FUNCTIONS(lowProduct, highSignedProduct),
    [SpvOpBitCount] = FUNCTION(EACH, countBits),        [SpvOpBitReverse] = FUNCTION(EACH, reverseBits),
    [SpvOpBitFieldSExtract] = FUNCTION(EACH, signedField), [SpvOpBitFieldUExtract] = FUNCTION(EACH, unsignedField),
    [SpvOpBitFieldInsert] = FUNCTION(EACH, withField),  [SpvOpFwidth] = FUNCTION(EACH, filterWidth),
};

static const Rule extended_rules[GLSLstd450Count] = {
    [GLSLstd450Round] = OPERATION(PLAIN, ROUND),        [GLSLstd450RoundEven] = OPERATION(PLAIN, ROUND),
    [GLSLstd450Floor] = OPERATION(PLAIN, FLOOR),        [GLSLstd450Ceil] = OPERATION(PLAIN, CEIL),
    [GLSLstd450Trunc] = OPERATION(PLAIN, TRUNC),        [GLSLstd450Fract] = FUNCTION(EACH, fraction),
    [GLSLstd450FAbs] = OPERATION(PLAIN, FABS),          [GLSLstd450SAbs] = FUNCTION(EACH, magnitudeOfInt),
    [GLSLstd450FSign] = FUNCTION(EACH, signOf),         [GLSLstd450SSign] = FUNCTION(EACH, signOfInt),
    [GLSLstd450FMin] = FUNCTION(EACH, minimum),         [GLSLstd450FMax] = FUNCTION(EACH, maximum),
    [GLSLstd450SMin] = OPERATION(PLAIN, SMIN),          [GLSLstd450SMax] = OPERATION(PLAIN, SMAX),
    [GLSLstd450UMin] = OPERATION(PLAIN, UMIN),          [GLSLstd450UMax] = OPERATION(PLAIN, UMAX),
    [GLSLstd450FClamp] = FUNCTION(EACH, clampFloat),    [GLSLstd450SClamp] = FUNCTION(EACH, clampInt),
    [GLSLstd450UClamp] = FUNCTION(EACH, clampUint),     [GLSLstd450FMix] = FUNCTION(EACH, blend),
    [GLSLstd450Step] = FUNCTION(EACH, sharpStep),       [GLSLstd450SmoothStep] = FUNCTION(EACH, smoothStep),
    [GLSLstd450Fma] = OPERATION(PLAIN, FMA),            [GLSLstd450Sqrt] = OPERATION(PLAIN, SQRT),
    [GLSLstd450InverseSqrt] = FUNCTION(EACH, inverseRoot), [GLSLstd450Pow] = FUNCTION(EACH, power),
    [GLSLstd450Exp] = FUNCTION(EACH, powerOfE),         [GLSLstd450Exp2] = FUNCTION(EACH, powerOfTwo),
    [GLSLstd450Log] = FUNCTION(EACH, naturalLogarithm), [GLSLstd450Log2] = FUNCTION(EACH, binaryLogarithm),
    [GLSLstd450Radians] = FUNCTION(EACH, toRadians),    [GLSLstd450Degrees] = FUNCTION(EACH, toDegrees),
    [GLSLstd450Sin] = FUNCTION(EACH, sine),             [GLSLstd450Asin] = FUNCTION(EACH, arcSine),
    [GLSLstd450Cos] = FUNCTION(EACH, cosine),           [GLSLstd450Acos] = FUNCTION(EACH, arcCosine),
    [GLSLstd450Tan] = FUNCTION(EACH, tangent),          [GLSLstd450Atan] = FUNCTION(EACH, arcTangent),
    [GLSLstd450Atan2] = FUNCTION(EACH, angleOf),
    [GLSLstd450Sinh] = FUNCTION(EACH, hyperbolicSine),    [GLSLstd450Asinh] = FUNCTION(EACH, areaSine),
    [GLSLstd450Cosh] = FUNCTION(EACH, hyperbolicCosine),  [GLSLstd450Acosh] = FUNCTION(EACH, areaCosine),
    [GLSLstd450Tanh] = FUNCTION(EACH, hyperbolicTangent), [GLSLstd450Atanh] = FUNCTION(EACH, areaTangent),
    [GLSLstd450Length] = FUNCTION(WHOLE, lengthOf),     [GLSLstd450Distance] = FUNCTION(WHOLE, distanceBetween),
    [GLSLstd450Normalize] = FUNCTION(WHOLE, unitVector), [GLSLstd450Cross] = FUNCTION(WHOLE, crossProduct),
    [GLSLstd450Reflect] = FUNCTION(WHOLE, reflection),  [GLSLstd450Refract] = FUNCTION(WHOLE, refraction),
    [GLSLstd450FaceForward] = FUNCTION(WHOLE, facing),
    [GLSLstd450Determinant] = FUNCTION(WHOLE, determinantOf), [GLSLstd450MatrixInverse] = FUNCTION(WHOLE, inverseOf),
    [GLSLstd450PackSnorm2x16] = FUNCTION(WHOLE, packSigned),  [GLSLstd450UnpackSnorm2x16] = FUNCTION(WHOLE, unpackSigned),
    [GLSLstd450PackUnorm2x16] = FUNCTION(WHOLE, packShorts),  [GLSLstd450UnpackUnorm2x16] = FUNCTION(WHOLE, unpackShorts),
    [GLSLstd450PackHalf2x16] = FUNCTION(WHOLE, packHalves),   [GLSLstd450UnpackHalf2x16] = FUNCTION(WHOLE, unpackHalves),
    [GLSLstd450PackUnorm4x8] = FUNCTION(WHOLE, packBytes),    [GLSLstd450UnpackUnorm4x8] = FUNCTION(WHOLE, unpackBytes),
    [GLSLstd450PackSnorm4x8] = FUNCTION(WHOLE, packSignedBytes), [GLSLstd450UnpackSnorm4x8] = FUNCTION(WHOLE, unpackSignedBytes),
    [GLSLstd450FrexpStruct] = FUNCTIONS(significandOf, exponentOf),
    [GLSLstd450FindILsb] = FUNCTION(EACH, lowestBit),   [GLSLstd450FindUMsb] = FUNCTION(EACH, highestBit),
    [GLSLstd450FindSMsb] = FUNCTION(EACH, highestSignedBit), [GLSLstd450Ldexp] = FUNCTION(EACH, timesPowerOfTwo),
};
// clang-format on

// An instruction, with the values of its operands.
typedef struct {
    Lowering *lowering;
    Ir *ir;
    const Instruction *instruction;
    Value operands[MOST_OPERANDS];
    int count;
    Value result; // starts as zero
} Expression;

static void read_operands(Expression *e, int first, int count) {
    for (e->count = 0; e->count < MIN(count, MOST_OPERANDS); e->count++)
        e->operands[e->count] = value_of(e->lowering, e->instruction->operands[first + e->count]);
}

static const ShaderType *operand_type(const Expression *e, int index) {
    return module_type_of(e->lowering->unit->module, e->instruction->operands[index]);
}

// In smoothstep(r, r - w, x), drivers cancel the r. The edge then still falls when w is zero.
static Term *span_between(Ir *ir, Term *from, Term *to) {
    if (to->operation == OP_FSUB && to->operands[0] == from) return term_unary(ir, OP_FNEG, to->operands[1]);
    return term_binary(ir, OP_FSUB, to, from);
}

static Term *apply_to_component(const Expression *e, const Rule *rule, int component) {
    Term *terms[MOST_OPERANDS] = {0};
    Value scalars[MOST_OPERANDS];
    for (int i = 0; i < e->count; i++) {
        terms[i] = e->operands[i].scalars[component % e->operands[i].count];
        scalars[i] = (Value){&terms[i], 1};
    }
    // These two are cheaper when the second operand is known not to be NaN.
    bool swaps = rule->form == SWAPPED || rule->form == BOTH ||
                 ((rule == &extended_rules[GLSLstd450FMin] || rule == &extended_rules[GLSLstd450FMax]) &&
                  e->count == 2 && terms[0]->rate < terms[1]->rate);
    Term *first = terms[swaps];
    terms[1] = terms[!swaps];
    terms[0] = first;
    if (rule == &extended_rules[GLSLstd450SmoothStep] && e->count == 3)
        terms[1] = span_between(e->ir, terms[0], terms[1]);

    bool has_operation =
        rule->operation != OP_CONSTANT && (!rule->function || e->lowering->unit == &e->lowering->library);
    if (!has_operation) return call_library(e->lowering, rule->function, e->count, scalars).scalars[0];
    Term *term = rule->operation == OP_SELECT
                     ? term_select(e->ir, terms[0], terms[1], terms[2])
                     : term_apply(e->ir, rule->operation, terms[0], terms[1], terms[2]);
    return rule->form == NEGATED || rule->form == BOTH ? term_not(e->ir, term) : term;
}

static void apply_pair(Expression *e, const Rule *rule) {
    Rule second = *rule;
    second.function = rule->second;
    for (int i = 0; i < e->result.count; i++)
        e->result.scalars[i] = apply_to_component(e, 2 * i < e->result.count ? rule : &second, i);
}

static void apply_rule(Expression *e, const Rule *rule) {
    if (rule->form == UNKNOWN)
        lowering_give_up(e->lowering, "a function of desktop GLSL");
    else if (rule->form == PAIR)
        apply_pair(e, rule);
    else if (rule->form == WHOLE)
        e->result = call_library(e->lowering, rule->function, e->count, e->operands);
    else
        for (int i = 0; i < e->result.count; i++) e->result.scalars[i] = apply_to_component(e, rule, i);
}

static void split_number(Expression *e) {
    read_operands(e, 2, 1);
    Value whole = value_new(e->lowering, e->result.count);
    for (int i = 0; i < whole.count; i++) {
        whole.scalars[i] = term_unary(e->ir, OP_TRUNC, e->operands[0].scalars[i]);
        e->result.scalars[i] = term_binary(e->ir, OP_FSUB, e->operands[0].scalars[i], whole.scalars[i]);
    }
    pointer_store(e->lowering, e->lowering->unit->pointers[e->instruction->operands[3]], whole);
}

// Sums are taken in Mesa's order, so that a hash which magnifies rounding looks the same on both engines.
static Term *sum_of_products(Ir *ir, int count, Term **a, int a_step, Term **b, int b_step) {
    Term *sum = term_binary(ir, OP_FMUL, *a, *b);
    for (int i = 1; i < count; i++)
        sum = term_binary(ir, OP_FADD, sum,
                          term_binary(ir, OP_FMUL, a[(ptrdiff_t)i * a_step], b[(ptrdiff_t)i * b_step]));
    return sum;
}

static Term *dot(Ir *ir, Value a, Term **b) {
    return sum_of_products(ir, a.count, a.scalars + a.count - 1, -1, b + a.count - 1, -1);
}

static void multiply_matrices(Expression *e) {
    Value left = e->operands[0], right = e->operands[1];
    SpvOp op = e->instruction->op;
    int inner = op == SpvOpOuterProduct ? 1 : operand_type(e, 0)->length, rows = left.count / inner;
    g_assert(rows > 0);
    for (int i = 0; i < e->result.count; i++) {
        Term **column = right.scalars + (ptrdiff_t)(i / rows) * inner;
        e->result.scalars[i] = op == SpvOpDot || op == SpvOpVectorTimesMatrix
                                   ? dot(e->ir, left, column)
                                   : sum_of_products(e->ir, inner, left.scalars + i % rows, rows, column, 1);
    }
}

static void transpose(Expression *e) {
    int columns = operand_type(e, 0)->length, rows = e->result.count / columns;
    for (int i = 0; i < e->result.count; i++)
        e->result.scalars[i] = e->operands[0].scalars[i % columns * rows + i / columns];
}

// CPUs differ in the bits of a NaN that they compute, so it is given the same ones. Bits that merely pass through
// a float are kept.
static Term *reinterpret(const Expression *e, Term *value, TermType type) {
    if (value->type == type) return value;
    if (type == FLOAT) return term_unary(e->ir, OP_AS_FLOAT, value);
    Term *bits = term_unary(e->ir, OP_AS_INT, value);
    if (value->operation > OP_GREATER || e->lowering->unit == &e->lowering->library) return bits;
    return term_select(e->ir, term_unary(e->ir, OP_IS_NUMBER, value), bits, ir_int(e->ir, 0x7fc00000));
}

static Term *neighbour(Ir *ir, Term *value, int axis, int side) {
    return ir_find(ir,
                   (Term){OP_NEIGHBOUR, FLOAT, .detail = 2 * axis + side, .count = 1, .operands = &value});
}

static Term *derivative(Ir *ir, Term *value, int axis) {
    if (value->rate < RATE_LANE) return ir_float(ir, 0);
    Term *first = neighbour(ir, value, axis, 0), *second = neighbour(ir, value, axis, 1);
    return term_binary(ir, OP_FSUB, second, first);
}

Term *coarse_derivative(Ir *ir, Term *value, int axis) {
    return derivative(ir, value->rate < RATE_LANE ? value : neighbour(ir, value, !axis, 0), axis);
}

static Term *change_component(const Expression *e, Term *value, TermType type) {
    SpvOp op = e->instruction->op;
    if (op == SpvOpBitcast) return reinterpret(e, value, type);
    return op == SpvOpLogicalNot ? term_not(e->ir, value) : derivative(e->ir, value, op == SpvOpDPdy);
}

static Term *reduce(Ir *ir, Operation operation, Value value) {
    Term *all = value.scalars[0];
    for (int i = 1; i < value.count; i++) all = term_binary(ir, operation, all, value.scalars[i]);
    return all;
}

// Where the part that the literals from `first` on pick out starts, in operand `whole`.
static int part_offset(const Expression *e, int whole, int first) {
    int offset = 0;
    const ShaderType *type = operand_type(e, whole);
    for (int i = first; i < e->instruction->count; i++)
        type = shader_type_part(type, (int)MIN(e->instruction->operands[i], (uint32_t)type->length - 1),
                                &offset);
    return offset;
}

static int place(Value whole, int offset, Value part) {
    for (int i = 0; i < part.count; i++) whole.scalars[offset + i] = part.scalars[i];
    return offset + part.count;
}

static void shuffle(Expression *e) {
    read_operands(e, 0, 2);
    for (int i = 0; i < e->result.count; i++) {
        int from = (int)e->instruction->operands[2 + i], in_first = e->operands[0].count;
        if (from >= 0)
            e->result.scalars[i] =
                from < in_first ? e->operands[0].scalars[from] : e->operands[1].scalars[from - in_first];
    }
}

// Returns false unless the instruction only moves scalars about.
static bool rearrange(Expression *e) {
    const Instruction *instruction = e->instruction;
    switch (instruction->op) {
    case SpvOpUndef: return true;
    case SpvOpVectorShuffle: shuffle(e); return true;
    case SpvOpCopyObject:
    case SpvOpImage:
    case SpvOpCompositeConstruct:
        for (int i = 0, filled = 0; i < instruction->count; i++)
            filled = place(e->result, filled, value_of(e->lowering, instruction->operands[i]));
        return true;
    case SpvOpCompositeExtract:
        e->result = value_part(value_of(e->lowering, instruction->operands[0]), part_offset(e, 0, 1),
                               e->result.count);
        return true;
    case SpvOpCompositeInsert:
        read_operands(e, 0, 2);
        place(e->result, 0, e->operands[1]);
        place(e->result, part_offset(e, 1, 2), e->operands[0]);
        return true;
    case SpvOpVectorExtractDynamic: {
        read_operands(e, 0, 2);
        Pointer vector = {
            .storage = STORAGE_FIXED, .fixed = e->operands[0].scalars, .type = operand_type(e, 0)};
        e->result = pointer_load(e->lowering, pointer_index(e->lowering, vector, e->operands[1].scalars[0]));
        return true;
    }
    default: return false;
    }
}

static void compute(Expression *e) {
    SpvOp op = e->instruction->op;
    g_assert(e->instruction->count > 0);
    read_operands(e, 0, e->instruction->count);
    switch (op) {
    case SpvOpDot:
    case SpvOpOuterProduct:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix: multiply_matrices(e); break;
    case SpvOpTranspose: transpose(e); break;
    case SpvOpAny:
    case SpvOpAll:
        e->result.scalars[0] = reduce(e->ir, op == SpvOpAny ? OP_OR : OP_AND, e->operands[0]);
        break;
    case SpvOpBitcast:
    case SpvOpLogicalNot:
    case SpvOpDPdx:
    case SpvOpDPdy:
        for (int i = 0; i < e->result.count; i++)
            e->result.scalars[i] = change_component(e, e->operands[0].scalars[i], e->result.scalars[i]->type);
        break;
    default: apply_rule(e, op < G_N_ELEMENTS(core_rules) ? &core_rules[op] : &core_rules[SpvOpNop]);
    }
}

Value expression_lower(Lowering *lowering, const Instruction *instruction) {
    SpvOp op = instruction->op;
    if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageQuerySamples && op != SpvOpImage)
        return image_lower(lowering, instruction);
    if (!instruction->type || op > SpvOpFwidth) {
        lowering_give_up(lowering, "a statement of desktop GLSL");
        return (Value){0};
    }
    Expression e = {.lowering = lowering,
                    .ir = lowering->ir,
                    .instruction = instruction,
                    .result =
                        value_zero(lowering, module_type_of(lowering->unit->module, instruction->result))};
    if (op != SpvOpExtInst) {
        if (!rearrange(&e)) compute(&e);
    } else if (instruction->operands[1] == GLSLstd450Modf) {
        split_number(&e);
    } else if (instruction->operands[1] >= GLSLstd450Count ||
               extended_rules[instruction->operands[1]].form == UNKNOWN) {
        apply_rule(&e, &extended_rules[GLSLstd450Bad]);
    } else {
        read_operands(&e, 2, instruction->count - 2);
        apply_rule(&e, &extended_rules[instruction->operands[1]]);
    }
    return e.result;
}
