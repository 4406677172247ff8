#include "device/native/compiler/emitter.h"
#include "device/native/compiler/schedule.h"

#include <string.h>

enum { LONGEST_PIECE = 200, MOST_TERMS_FOR_FOUR_PARTS = 2200, MOST_TERMS_FOR_TWO_PARTS = 20000 };

// clang-format off
#define INTRINSIC_1(type, name, suffix) "$= = call " type " @llvm." name "." suffix "(" type " $0)"
#define INTRINSIC_2(name) "$= = call $I @llvm." name ".$i($I $0, $I $1)"
// No CPU divides vectors of ints, but doubles hold the quotient exactly.
#define DIVISION(to, from) "$=.a = " to " $I $0 to $D\n  $=.b = " to " $I $1 to $D\n  $=.c = fdiv $D $=.a, $=.b\n  $= = " from " $D $=.c to $I"

// A comparison leaves an i1 in $=.test, which is then made a mask.
static const char *const instructions[] = {
    [OP_FADD] = "$= = fadd $F $0, $1",           [OP_IADD] = "$= = add $I $0, $1",
    [OP_FSUB] = "$= = fsub $F $0, $1",           [OP_ISUB] = "$= = sub $I $0, $1",
    [OP_FMUL] = "$= = fmul $F $0, $1",           [OP_IMUL] = "$= = mul $I $0, $1",
    [OP_FDIV] = "$= = fdiv $F $0, $1",           [OP_FNEG] = "$= = fneg $F $0",
    [OP_SDIV] = DIVISION("sitofp", "fptosi"),    [OP_UDIV] = DIVISION("uitofp", "fptoui"),
    [OP_FMA] = "$= = call $F @llvm.fma.$f($F $0, $F $1, $F $2)",
    [OP_FABS] = INTRINSIC_1("$F", "fabs", "$f"),   [OP_SQRT] = INTRINSIC_1("$F", "sqrt", "$f"),
    [OP_FLOOR] = INTRINSIC_1("$F", "floor", "$f"), [OP_CEIL] = INTRINSIC_1("$F", "ceil", "$f"),
    [OP_TRUNC] = INTRINSIC_1("$F", "trunc", "$f"), [OP_ROUND] = INTRINSIC_1("$F", "nearbyint", "$f"),
    [OP_LESSER] = "$=.a = fcmp olt $F $0, $1\n  $= = select $B $=.a, $F $0, $F $1",
    [OP_GREATER] = "$=.a = fcmp ogt $F $0, $1\n  $= = select $B $=.a, $F $0, $F $1",
    [OP_FLT] = "$=.test = fcmp olt $F $0, $1",   [OP_SLT] = "$=.test = icmp slt $I $0, $1",
    [OP_FLE] = "$=.test = fcmp ole $F $0, $1",   [OP_ULT] = "$=.test = icmp ult $I $0, $1",
    [OP_FEQ] = "$=.test = fcmp oeq $F $0, $1",   [OP_IEQ] = "$=.test = icmp eq $I $0, $1",
    [OP_IS_NUMBER] = "$=.test = fcmp ord $F $0, $0", // this way round, AVX-512 makes min() two instructions
    [OP_SHL] = "$= = shl $I $0, $1",             [OP_AND] = "$= = and $T $0, $1",
    [OP_SHR] = "$= = lshr $I $0, $1",            [OP_OR] = "$= = or $T $0, $1",
    [OP_SAR] = "$= = ashr $I $0, $1",            [OP_XOR] = "$= = xor $T $0, $1",
    [OP_SMIN] = INTRINSIC_2("smin"),             [OP_UMIN] = INTRINSIC_2("umin"),
    [OP_SMAX] = INTRINSIC_2("smax"),             [OP_UMAX] = INTRINSIC_2("umax"),
    [OP_SELECT] = "$= = select $B $m, $T $1, $T $2",
    [OP_FROM_INT] = "$= = sitofp $I $0 to $F",   [OP_FROM_UINT] = "$= = uitofp $I $0 to $F",
    [OP_AS_INT] = "$= = bitcast $F $0 to $I",    [OP_AS_FLOAT] = "$= = bitcast $I $0 to $F",
};

static const char DECLARATIONS[] =
    "declare $F @llvm.fma.$f($F, $F, $F)\n"
    "declare $F @llvm.fabs.$f($F)\ndeclare $F @llvm.sqrt.$f($F)\ndeclare $F @llvm.floor.$f($F)\n"
    "declare $F @llvm.ceil.$f($F)\ndeclare $F @llvm.trunc.$f($F)\ndeclare $F @llvm.nearbyint.$f($F)\n"
    "declare $I @llvm.smin.$i($I, $I)\ndeclare $I @llvm.smax.$i($I, $I)\n"
    "declare $I @llvm.umin.$i($I, $I)\ndeclare $I @llvm.umax.$i($I, $I)";

static const char ATTRIBUTES[] =
    "@always = internal constant i1 true\ndeclare void @llvm.trap()\n"
    "attributes #0 = { nounwind alignstack=64 \"min-legal-vector-width\"=\"512\" \"prefer-vector-width\"=\"512\" "
    "\"denormal-fp-math\"=\"preserve-sign,preserve-sign\" }\n!0 = !{}\n";
// clang-format on

// Names and types.

static void append_type(const Emitter *emitter, GString *text, const char *scalar, bool is_wide) {
    if (is_wide) g_string_append_printf(text, "<%d x ", emitter->cpu->lanes);
    g_string_append(text, scalar);
    if (is_wide) g_string_append_c(text, '>');
}

// Without mask registers, a mask is as wide as the numbers that it selects.
static void append_term_type(const Emitter *emitter, GString *text, TermType type, bool is_wide) {
    bool is_bit = type == BOOL && (!is_wide || emitter->cpu->has_mask_registers);
    append_type(emitter, text, type == FLOAT ? "float" : is_bit ? "i1" : "i32", is_wide);
}

// A value that all lanes share is loaded, and made a vector, in each piece that reads it.
static void append_name(GString *text, const Term *term, int part, Piece piece) {
    if (term->rate == RATE_LANE)
        g_string_append_printf(text, "%%v%d.%d", term->id, part);
    else if (part != SCALAR_PART)
        g_string_append_printf(text, "%%wide%d.%d.%u", term->id, piece.block->id, piece.number);
    else if (term->rate == RATE_TILE)
        g_string_append_printf(text, "%%t%d", term->id);
    else if (term->rate == RATE_DRAW)
        g_string_append_printf(text, "%%d%d.%d.%u", term->id, piece.block->id, piece.number);
    else
        g_string_append_printf(text, term->type == FLOAT ? "bitcast (i32 %d to float)" : "%d",
                               (int)term->detail);
}

static void load_step(Emitter *emitter, const Term *term) {
    g_autoptr(GString) name = g_string_new(NULL);
    append_name(name, term, SCALAR_PART, emitter->piece);
    emit(emitter, "%s.at = getelementptr i32, ptr %%table, i32 %d", name->str, term->step);
    emit(emitter, "%1$s%2$s = load %3$s, ptr %1$s.at, !invariant.load !0", name->str,
         term->type == BOOL ? ".word" : "", term->type == FLOAT ? "float" : "i32");
    if (term->type == BOOL) emit(emitter, "%1$s = icmp ne i32 %1$s.word, 0", name->str);
}

static void widen(Emitter *emitter, const Term *term) {
    g_autoptr(GString) name = g_string_new(NULL), scalar = g_string_new(NULL);
    append_name(name, term, 0, emitter->piece);
    append_name(scalar, term, SCALAR_PART, emitter->piece);
    bool extends = term->type == BOOL && !emitter->cpu->has_mask_registers;
    const char *element = term->type == FLOAT ? "float" : term->type == INT || extends ? "i32" : "i1";
    int lanes = emitter->cpu->lanes;
    if (extends) {
        g_string_append_printf(emitter->text, "  %s.word = sext i1 %s to i32\n", name->str, scalar->str);
        g_string_printf(scalar, "%s.word", name->str);
    }
    g_string_append_printf(
        emitter->text,
        "  %1$s.one = insertelement <%2$d x %3$s> undef, %3$s %4$s, i32 0\n"
        "  %1$s = shufflevector <%2$d x %3$s> %1$s.one, <%2$d x %3$s> undef, <%2$d x i32> zeroinitializer\n",
        name->str, lanes, element, scalar->str);
}

static bool is_first_in_piece(const Emitter *emitter, Piece *last) {
    bool is_first = last->block != emitter->piece.block || last->number != emitter->piece.number;
    *last = emitter->piece;
    return is_first;
}

// Writes what the current piece needs before it can read the term.
static void prepare(Emitter *emitter, const Term *term, bool is_wide) {
    if (term->rate == RATE_DRAW && is_first_in_piece(emitter, &emitter->loaded_in[term->id]))
        load_step(emitter, term);
    if (is_wide && term->rate < RATE_LANE && is_first_in_piece(emitter, &emitter->widened_in[term->id]))
        widen(emitter, term);
}

static void append_operand(Emitter *emitter, GString *text, const Term *operand, int part) {
    prepare(emitter, operand, part != SCALAR_PART);
    append_name(text, operand, part, emitter->piece);
}

static void append_mask(Emitter *emitter, GString *text) {
    const Term *mask = emitter->term->operands[0];
    if (emitter->part == SCALAR_PART || emitter->cpu->has_mask_registers) {
        append_operand(emitter, text, mask, emitter->part);
        return;
    }
    emit(emitter, "$=.mask = icmp slt $I $0, zeroinitializer");
    append_name(text, emitter->term, emitter->part, emitter->piece);
    g_string_append(text, ".mask");
}

// Returns how many letters after the '$' it stood for.
static int append_placeholder(Emitter *emitter, GString *text, const char *letters) {
    const Term *term = emitter->term;
    bool is_wide = emitter->part != SCALAR_PART;
    switch (*letters) {
    case '=': append_name(text, term, emitter->part, emitter->piece); break;
    case 'u': append_operand(emitter, text, term->operands[letters[1] - '0'], SCALAR_PART); return 2;
    case 'm': append_mask(emitter, text); break;
    case 'T': append_term_type(emitter, text, term->type, is_wide); break;
    case 'F': append_type(emitter, text, "float", is_wide); break;
    case 'D': append_type(emitter, text, "double", is_wide); break;
    case 'I': append_type(emitter, text, "i32", is_wide); break;
    case 'B': append_type(emitter, text, "i1", is_wide); break;
    case 'f':
    case 'i':
        if (is_wide) g_string_append_printf(text, "v%d", emitter->cpu->lanes);
        g_string_append_printf(text, "%c32", *letters);
        break;
    default: append_operand(emitter, text, term->operands[*letters - '0'], emitter->part);
    }
    return 1;
}

// The line is put together apart, since preparing an operand writes lines of its own.
void emit(Emitter *emitter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *pattern = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) line = g_string_sized_new(128);
    for (const char *letter = pattern; *letter; letter++)
        if (*letter == '$')
            letter += append_placeholder(emitter, line, letter + 1);
        else
            g_string_append_c(line, *letter);
    g_string_append(emitter->text, "  ");
    g_string_append_len(emitter->text, line->str, (gssize)line->len);
    g_string_append_c(emitter->text, '\n');
}

char *constant_vector(const int *values, int count) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "<%d x i32> <", count);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "i32 %d%s", values[i], i + 1 < count ? ", " : ">");
    return g_string_free(text, false);
}

int lane_offset(const Emitter *emitter, int part, int lane, int axis) {
    Size size = emitter->part_size;
    int across = emitter->tile_size.width / size.width;
    return axis == 0 ? part % across * size.width + lane % size.width
                     : part / across * size.height + lane / size.width;
}

// Terms.

static void emit_lane_pattern(Emitter *emitter) {
    const Term *term = emitter->term;
    int values[MOST_LANES], bit = term->detail < NEIGHBOUR_BELOW ? 1 : emitter->part_size.width;
    for (int lane = 0; lane < emitter->cpu->lanes; lane++)
        values[lane] = term->operation == OP_LANE_OFFSET
                           ? lane_offset(emitter, emitter->part, lane, (int)term->detail)
                       : term->detail % 2 ? lane | bit
                                          : lane & ~bit;
    g_autofree char *vector = constant_vector(values, emitter->cpu->lanes);
    emit(emitter,
         term->operation == OP_LANE_OFFSET ? "$= = bitcast %s to $I"
                                           : "$= = shufflevector $F $0, $F undef, %s",
         vector);
}

static void emit_any(Emitter *emitter) {
    int id = emitter->term->id, mask = emitter->term->operands[0]->id, lanes = emitter->cpu->lanes;
    const char *element = emitter->cpu->has_mask_registers ? "i1" : "i32";
    emit(emitter, "$=.0 = bitcast <%1$d x %2$s> %%v%3$d.0 to <%1$d x %2$s>", lanes, element, mask);
    for (int part = 1; part < emitter->parts; part++)
        emit(emitter, "$=.%d = or <%d x %s> $=.%d, %%v%d.%d", part, lanes, element, part - 1, mask, part);
    emit(emitter, "$=.signs = icmp slt <%d x %s> %%t%d.%d, zeroinitializer", lanes, element, id,
         emitter->parts - 1);
    emit(emitter, "$=.bits = bitcast <%1$d x i1> $=.signs to i%1$d\n  $= = icmp ne i%1$d $=.bits, 0", lanes);
}

static void emit_truncation(Emitter *emitter) {
    if (emitter->part != SCALAR_PART && emitter->cpu->truncation) {
        emit(emitter, "%s", emitter->cpu->truncation);
        return;
    }
    int lowest[MOST_LANES];
    for (int lane = 0; lane < emitter->cpu->lanes; lane++) lowest[lane] = INT32_MIN;
    g_autofree char *outside = emitter->part == SCALAR_PART ? g_strdup("i32 -2147483648")
                                                            : constant_vector(lowest, emitter->cpu->lanes);
    emit(emitter, "$=.limit = uitofp %s to $F\n  $=.size = call $F @llvm.fabs.$f($F $0)", outside);
    emit(emitter, "$=.fits = fcmp olt $F $=.size, $=.limit\n  $=.whole = fptosi $F $0 to $I");
    emit(emitter, "$= = select $B $=.fits, $I $=.whole, %s", outside);
}

// A block is cut into pieces by branches that are always taken, though LLVM cannot know it.
static Piece last_piece(const Block *block) {
    return (Piece){block, (MAX(block->terms->len, 1) - 1) / LONGEST_PIECE};
}

static void start_next_piece(Emitter *emitter) {
    emitter->piece.number++;
    emit(emitter,
         "%%goes_on%1$d.%2$u = load volatile i1, ptr @always\n"
         "  br i1 %%goes_on%1$d.%2$u, label %%block%1$d.%2$u, label %%never\nblock%1$d.%2$u:",
         emitter->piece.block->id, emitter->piece.number);
}

static void emit_phi(Emitter *emitter) {
    const Term *phi = emitter->term;
    const GPtrArray *predecessors = phi->block->predecessors;
    g_autoptr(GString) ways = g_string_new(NULL);
    for (guint i = 0; i < predecessors->len; i++) {
        g_string_append(ways, i ? ", [" : "[");
        Piece from = last_piece(predecessors->pdata[i]);
        append_name(ways, phi->operands[i], emitter->part, from);
        g_string_append_printf(ways, ", %%block%d.%u]", from.block->id, from.number);
    }
    emit(emitter, "$= = phi $T %s", ways->str);
}

static int first_part(const Term *term) { return term->rate == RATE_LANE ? 0 : SCALAR_PART; }
static int end_of_parts(const Emitter *emitter, const Term *term) {
    return term->rate == RATE_LANE ? emitter->parts : 0;
}

// A routine's results are a struct with a member for each part of each one that is read. Returns how many come
// before `result`.
static int append_results_type(const Emitter *emitter, GString *text, const Routine *routine, guint result) {
    int members = 0, before = 0;
    g_string_append_c(text, '{');
    for (guint i = 0; i < routine->results->len; i++) {
        const Term *term = routine->results->pdata[i];
        if (i == result) before = members;
        for (int part = first_part(term); routine->is_result_live[i] && part < end_of_parts(emitter, term);
             part++) {
            if (members++) g_string_append(text, ", ");
            append_term_type(emitter, text, term->type, part != SCALAR_PART);
        }
    }
    g_string_append_c(text, '}');
    return before;
}

// `arguments` is NULL for the routine's own definition.
static void append_signature(Emitter *emitter, GString *text, guint number, Term *const *arguments) {
    const Routine *routine = emitter->ir->routines->pdata[number];
    append_results_type(emitter, text, routine, 0);
    g_string_append_printf(text, " @routine%u(ptr %%table, ptr %%memories", number);
    for (guint i = 0; i < routine->parameters->len; i++) {
        const Term *parameter = routine->parameters->pdata[i];
        for (int part = first_part(parameter); parameter->is_live && part < end_of_parts(emitter, parameter);
             part++) {
            g_string_append(text, ", ");
            append_term_type(emitter, text, parameter->type, part != SCALAR_PART);
            g_string_append_c(text, ' ');
            append_operand(emitter, text, arguments ? arguments[i] : parameter, part);
        }
    }
    g_string_append_c(text, ')');
}

static void emit_call(Emitter *emitter) {
    g_autoptr(GString) signature = g_string_new(NULL);
    append_signature(emitter, signature, emitter->term->detail, emitter->term->operands);
    emit(emitter, "$= = call fastcc %s", signature->str);
}

static void emit_result(Emitter *emitter) {
    const Term *call = emitter->term->operands[0];
    g_autoptr(GString) type = g_string_new(NULL);
    int first =
        append_results_type(emitter, type, emitter->ir->routines->pdata[call->detail], emitter->term->detail);
    emit(emitter, "$= = extractvalue %s %%v%d.0, %d", type->str, call->id, first + MAX(emitter->part, 0));
}

static void emit_arithmetic(Emitter *emitter) {
    Operation operation = emitter->term->operation;
    bool divides_by_constant =
        (operation == OP_SDIV || operation == OP_UDIV) &&
        (emitter->part == SCALAR_PART || emitter->term->operands[1]->rate == RATE_CONSTANT);
    if (divides_by_constant) {
        emit(emitter, "$= = %s $I $0, $1", operation == OP_SDIV ? "sdiv" : "udiv");
        return;
    }
    emit(emitter, "%s", instructions[operation]);
    if (!g_str_has_prefix(instructions[operation], "$=.test")) return;
    bool is_bit = emitter->part == SCALAR_PART || emitter->cpu->has_mask_registers;
    emit(emitter, "$= = %s $B $=.test to $T", is_bit ? "bitcast" : "sext");
}

static void emit_part(Emitter *emitter) {
    const Term *term = emitter->term;
    switch (term->operation) {
    case OP_TRUNCATE_TO_INT: emit_truncation(emitter); break;
    case OP_TILE_CORNER: emit(emitter, "$= = bitcast i32 %%%c to i32", "xy"[term->detail]); break;
    case OP_LANE_OFFSET:
    case OP_NEIGHBOUR: emit_lane_pattern(emitter); break;
    case OP_TEXEL: emit_texel(emitter); break;
    case OP_WORD: emit_word(emitter); break;
    case OP_ANY: emit_any(emitter); break;
    case OP_PARAMETER: break;
    case OP_PHI: emit_phi(emitter); break;
    case OP_RESULT: emit_result(emitter); break;
    case OP_CALL:
        if (emitter->part == 0) emit_call(emitter);
        break;
    default: (operation_is_arithmetic(term->operation) ? emit_arithmetic : emit_memory_access)(emitter);
    }
}

// Blocks and routines.

static void emit_return(Emitter *emitter, const Routine *routine) {
    g_autoptr(GString) type = g_string_new(NULL), so_far = g_string_new("undef");
    append_results_type(emitter, type, routine, 0);
    for (guint i = 0, member = 0; i < routine->results->len; i++) {
        const Term *term = routine->results->pdata[i];
        for (int part = first_part(term); routine->is_result_live[i] && part < end_of_parts(emitter, term);
             part++, member++) {
            g_autoptr(GString) value = g_string_new(NULL);
            append_term_type(emitter, value, term->type, part != SCALAR_PART);
            g_string_append_c(value, ' ');
            append_operand(emitter, value, term, part);
            emit(emitter, "%%results%u = insertvalue %s %s, %s, %u", member, type->str, so_far->str,
                 value->str, member);
            g_string_printf(so_far, "%%results%u", member);
        }
    }
    emit(emitter, "ret %s %s", type->str, so_far->str);
}

static void prepare_phis(Emitter *emitter, const Block *next) {
    guint way = 0;
    g_ptr_array_find(next->predecessors, emitter->piece.block, &way);
    for (guint i = 0; i < next->terms->len; i++) {
        const Term *phi = next->terms->pdata[i];
        if (phi->operation == OP_PHI) prepare(emitter, phi->operands[way], phi->rate == RATE_LANE);
    }
}

static void emit_exit(Emitter *emitter, const Routine *routine) {
    const Block *block = emitter->piece.block;
    if (block->condition) {
        g_autoptr(GString) condition = g_string_new(NULL);
        append_operand(emitter, condition, block->condition, SCALAR_PART);
        emit(emitter, "br i1 %s, label %%block%d.0, label %%block%d.0", condition->str,
             block->successors[0]->id, block->successors[1]->id);
    } else if (block->successors[0]) {
        prepare_phis(emitter, block->successors[0]);
        emit(emitter, "br label %%block%d.0", block->successors[0]->id);
    } else if (routine == emitter->ir->routines->pdata[0]) {
        emit(emitter, "ret void");
    } else {
        emit_return(emitter, routine);
    }
}

// LLVM wants a block's phis before all else.
static void emit_terms(Emitter *emitter, bool phis) {
    for (guint i = 0; i < emitter->piece.block->terms->len; i++) {
        const Term *term = emitter->term = emitter->piece.block->terms->pdata[i];
        if (!phis && i > 0 && i % LONGEST_PIECE == 0) start_next_piece(emitter);
        if ((term->operation == OP_PHI) != phis) continue;
        for (emitter->part = first_part(term); emitter->part < end_of_parts(emitter, term); emitter->part++)
            emit_part(emitter);
    }
}

static void emit_routine(Emitter *emitter, guint number) {
    const Routine *routine = emitter->ir->routines->pdata[number];
    if (number == 0) {
        g_string_append(emitter->text, "define void @tile(ptr %table, ptr %memories, i32 %x, i32 %y)");
    } else {
        g_string_append(emitter->text, "define internal fastcc ");
        append_signature(emitter, emitter->text, number, NULL);
    }
    g_string_append(emitter->text, " #0 {\n");
    for (guint i = 0; i < routine->blocks->len; i++) {
        emitter->piece = (Piece){.block = routine->blocks->pdata[i]};
        g_string_append_printf(emitter->text, "block%d.0:\n", emitter->piece.block->id);
        emit_terms(emitter, true);
        emit_terms(emitter, false);
        emit_exit(emitter, routine);
    }
    g_string_append(emitter->text, "never:\n  call void @llvm.trap()\n  unreachable\n}\n\n");
}

// More parts hide more latency, but take longer to compile and need more registers.
static int count_parts(const Ir *ir) {
    int terms = ir_count_scheduled(ir);
    return terms <= MOST_TERMS_FOR_FOUR_PARTS ? 4 : terms <= MOST_TERMS_FOR_TWO_PARTS ? 2 : 1;
}

// A compact tile keeps its pixels on the same path through the shader.
static void shape_tile(Emitter *emitter) {
    int lanes = emitter->cpu->lanes, width = lanes > 4 ? 4 : 2;
    Size *tile = &emitter->tile_size;
    *tile = emitter->part_size = (Size){width, lanes / width};
    while (size_pixels(*tile) < (int64_t)lanes * emitter->parts)
        *(tile->width <= tile->height ? &tile->width : &tile->height) *= 2;
}

GString *emit_llvm(const Ir *ir, const Cpu *cpu, KernelHeader *header) {
    g_autofree Piece *loaded_in = g_new0(Piece, ir->next_id);
    g_autofree Piece *widened_in = g_new0(Piece, ir->next_id);
    Emitter emitter = {.ir = ir,
                       .cpu = cpu,
                       .text = g_string_new(NULL),
                       .parts = count_parts(ir),
                       .loaded_in = loaded_in,
                       .widened_in = widened_in};
    shape_tile(&emitter);
    emitter.inlines_texels_from = texel_inlining_frequency(ir);
    header->tile_width = emitter.tile_size.width;
    header->tile_height = emitter.tile_size.height;
    header->scratch_bytes = ir->scratch_words * emitter.parts * cpu->lanes * (int)sizeof(Word);

    for (guint i = 0; i < ir->routines->len; i++)
        if (((Routine *)ir->routines->pdata[i])->is_live) emit_routine(&emitter, i);
    for (emitter.part = SCALAR_PART; emitter.part <= 0; emitter.part++) emit(&emitter, "%s", DECLARATIONS);
    emitter.part = 0;
    if (cpu->truncation) emit(&emitter, "%s", cpu->declaration);
    emit_memory_declarations(&emitter);
    emit_texel_functions(&emitter);
    g_string_append(emitter.text, ATTRIBUTES);
    return emitter.text;
}
