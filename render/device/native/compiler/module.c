#define SPV_ENABLE_UTILITY_CODE
#include "device/native/compiler/module.h"

#include <string.h>

extern inline void SpvHasResultAndType(SpvOp, bool *, bool *);

enum { HEADER_WORDS = 5, ID_BOUND_WORD = 3 };

// Weights are in operations on one scalar.
enum { FUNCTION_WEIGHT = 10, TEXTURE_WEIGHT = 60, LOOP_WEIGHT = 100 };
static const int64_t HEAVIEST = INT64_C(1) << 40;

void module_free(Module *module) {
    if (!module) return;
    arena_clear(&module->arena);
    g_bytes_unref(module->spirv);
    g_hash_table_unref(module->globals);
    g_free(module);
}

const ShaderType *module_type_of(const Module *module, uint32_t id) {
    const ShaderType *type = module->ids[module->ids[id].instruction->type].type;
    return shader_type_is(type, SpvOpTypePointer) ? type->element : type;
}

const ShaderType *shader_type_part(const ShaderType *type, int index, int *offset) {
    for (int i = 0; type->members && i < index; i++) *offset += type->members[i]->size;
    if (type->members) return type->members[index];
    *offset += index * type->element->size;
    return type->element;
}

Scalar shader_type_scalar_at(const ShaderType *type, int offset) {
    if (type->length == 0) return type->scalar;
    if (!type->members) return shader_type_scalar_at(type->element, offset % type->element->size);
    const ShaderType **member = type->members;
    for (; offset >= (*member)->size; member++) offset -= (*member)->size;
    return shader_type_scalar_at(*member, offset);
}

static void read_type(Module *module, const Instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    ShaderType *type = arena_new(&module->arena, ShaderType, 1);
    *type = (ShaderType){
        .definition = instruction, .size = instruction->op != SpvOpTypeVoid, .scalar = SCALAR_INT};
    module->ids[instruction->result].type = type;
    switch (instruction->op) {
    case SpvOpTypeBool: type->scalar = SCALAR_BOOL; break;
    case SpvOpTypeInt: type->scalar = operands[1] ? SCALAR_INT : SCALAR_UINT; break;
    case SpvOpTypeFloat: type->scalar = SCALAR_FLOAT; break;
    case SpvOpTypeSampledImage: type->element = module->ids[operands[0]].type; break;
    case SpvOpTypePointer: type->element = module->ids[operands[1]].type; break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
        type->element = module->ids[operands[0]].type;
        type->length =
            (int)(instruction->op == SpvOpTypeArray ? module->ids[operands[1]].instruction->operands[0]
                                                    : operands[1]);
        type->size = (int)MIN((int64_t)type->length * type->element->size, LARGEST_TYPE_SIZE);
        type->scalar = type->element->scalar;
        break;
    case SpvOpTypeStruct:
        type->length = instruction->count;
        type->members = arena_new(&module->arena, const ShaderType *, type->length);
        type->size = 0;
        for (int i = 0; i < type->length; i++) {
            type->members[i] = module->ids[operands[i]].type;
            type->size = MIN(type->size + type->members[i]->size, LARGEST_TYPE_SIZE);
        }
        break;
    default: break;
    }
}

// glslang names a function with its parameters, as in "cross(vf3;vf3;".
static void note_global(Module *module, const Definition *named) {
    const Instruction *instruction = named->instruction;
    void *id = instruction ? GUINT_TO_POINTER(instruction->result) : NULL;
    if (id && instruction->op == SpvOpVariable && instruction->operands[0] == SpvStorageClassUniformConstant)
        g_hash_table_insert(module->globals, g_strdup(named->name), id);
    if (!id || instruction->op != SpvOpFunction || instruction[1].op != SpvOpFunctionParameter) return;
    int length = (int)strcspn(named->name, "("), size = module_type_of(module, instruction[1].result)->size;
    g_hash_table_insert(module->globals, g_strdup_printf("%.*s%d", length, named->name, size), id);
}

// Names come before the types that they belong to.
static void read_annotation(Module *module, const Instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    if (instruction->op == SpvOpEntryPoint) module->entry = operands[1];
    if (instruction->op == SpvOpDecorate && operands[1] == SpvDecorationBuiltIn)
        module->ids[operands[0]].built_in = operands[2];
    if (instruction->op != SpvOpName && instruction->op != SpvOpMemberName) return;

    Definition *named = &module->ids[operands[0]];
    if (instruction->op == SpvOpName) {
        named->name = (const char *)&operands[1];
        note_global(module, named);
        return;
    }
    if (!named->member_names)
        named->member_names = arena_new(&module->arena, const char *, named->type->length);
    named->member_names[operands[1]] = (const char *)&operands[2];
}

uint32_t module_variable_behind(const Module *module, uint32_t pointer) {
    while (module->ids[pointer].instruction->op == SpvOpAccessChain)
        pointer = module->ids[pointer].instruction->operands[0];
    return pointer;
}

static void note_write(const Module *module, uint32_t pointer, uint32_t value) {
    Definition *variable = &module->ids[module_variable_behind(module, pointer)];
    variable->is_used = true;
    variable->writes++;
    variable->written = variable == &module->ids[pointer] ? value : 0;
}

static int64_t survey_function(Module *module, uint32_t id);

// Notes the variables that an instruction uses, and returns its weight.
static int64_t survey(Module *module, const Instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    int64_t size = instruction->type ? module->ids[instruction->type].type->size : 0;
    switch (instruction->op) {
    case SpvOpLoad: module->ids[module_variable_behind(module, operands[0])].is_used = true; return 0;
    case SpvOpStore: note_write(module, operands[0], operands[1]); return 0;
    case SpvOpFunctionCall:
        for (int i = 1; i < instruction->count; i++) note_write(module, operands[i], 0);
        return survey_function(module, operands[0]);
    case SpvOpExtInst:
        if (operands[1] == GLSLstd450Modf) note_write(module, operands[3], 0);
        return size *
               (operands[1] >= GLSLstd450Sin && operands[1] <= GLSLstd450InverseSqrt ? FUNCTION_WEIGHT : 2);
    case SpvOpLoopMerge: return LOOP_WEIGHT;
    case SpvOpDot: return 4;
    case SpvOpMatrixTimesVector:
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesMatrix: return 4 * size;
    default: break;
    }
    if (instruction->op >= SpvOpImageSampleImplicitLod && instruction->op <= SpvOpImageRead)
        return TEXTURE_WEIGHT;
    return instruction->op >= SpvOpConvertFToU && instruction->op <= SpvOpFwidth ? size : 0;
}

static int64_t survey_function(Module *module, uint32_t id) {
    Definition *function = &module->ids[id];
    if (function->end) return function->end->weight_before;
    Instruction *instruction = (Instruction *)function->instruction;
    for (; instruction->op != SpvOpFunctionEnd; instruction++) {
        int64_t weight = instruction->weight_before + survey(module, instruction);
        instruction[1].weight_before = MIN(weight, HEAVIEST);
        function->discards |=
            instruction->op == SpvOpKill ||
            (instruction->op == SpvOpFunctionCall && module->ids[instruction->operands[0]].discards);
    }
    function->end = instruction;
    return instruction->weight_before;
}

// GLSL has no recursion. Stops at a second visit, which is all that callers of a function need to know of.
static void count_calls(Module *module, uint32_t id) {
    Definition *function = &module->ids[id];
    if (function->calls == 3 || ++function->calls == 3) return;
    for (const Instruction *instruction = function->instruction; instruction < function->end; instruction++)
        if (instruction->op == SpvOpFunctionCall) count_calls(module, instruction->operands[0]);
}

Module *module_read(GBytes *spirv) {
    size_t bytes;
    const uint32_t *words = g_bytes_get_data(spirv, &bytes), *end = words + bytes / sizeof *words;
    Module *module = g_new(Module, 1);
    *module = (Module){.spirv = g_bytes_ref(spirv),
                       .id_count = words[ID_BOUND_WORD],
                       .globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    module->ids = arena_new(&module->arena, Definition, module->id_count);
    for (const uint32_t *word = words + HEADER_WORDS; word < end; word += *word >> SpvWordCountShift)
        module->count++;
    module->instructions = arena_new(&module->arena, Instruction, module->count);

    Instruction *instruction = module->instructions;
    for (words += HEADER_WORDS; words < end; instruction++) {
        const uint32_t *next = words + (*words >> SpvWordCountShift);
        bool has_result, has_type;
        instruction->op = (SpvOp)(*words++ & SpvOpCodeMask);
        SpvHasResultAndType(instruction->op, &has_result, &has_type);
        if (has_type) instruction->type = *words++;
        if (has_result) module->ids[instruction->result = *words++].instruction = instruction;
        instruction->operands = words;
        instruction->count = (int)(next - words);
        if (instruction->op >= SpvOpTypeVoid && instruction->op <= SpvOpTypeFunction)
            read_type(module, instruction);
        words = next;
    }
    for (int i = 0; i < module->count; i++) read_annotation(module, &module->instructions[i]);
    for (int i = 0; i < module->count; i++)
        if (module->instructions[i].op == SpvOpFunction)
            survey_function(module, module->instructions[i].result);
    count_calls(module, module->entry);
    return module;
}
