#include "device/native/compiler/lowering.h"

TermType term_type_of(Scalar scalar) {
    return scalar == SCALAR_FLOAT ? FLOAT : scalar == SCALAR_BOOL ? BOOL : INT;
}

Value value_new(Lowering *lowering, int count) {
    return (Value){arena_new(&lowering->ir->arena, Term *, count), count};
}

Value value_of_terms(Lowering *lowering, int count, Term *const *terms) {
    Value value = value_new(lowering, count);
    for (int i = 0; i < count; i++) value.scalars[i] = terms[i];
    return value;
}

Value value_zero(Lowering *lowering, const ShaderType *type) {
    Value value = value_new(lowering, type->size);
    for (int i = 0; i < type->size; i++)
        value.scalars[i] = ir_constant(lowering->ir, term_type_of(shader_type_scalar_at(type, i)), 0);
    return value;
}

static Value constant(Lowering *lowering, const Instruction *instruction) {
    Value value = value_zero(lowering, module_type_of(lowering->unit->module, instruction->result));
    if (instruction->op == SpvOpConstantTrue) value.scalars[0] = ir_bool(lowering->ir, true);
    if (instruction->op == SpvOpConstant)
        value.scalars[0] = ir_constant(lowering->ir, value.scalars[0]->type, instruction->operands[0]);
    for (int i = 0, filled = 0; instruction->op == SpvOpConstantComposite && i < instruction->count; i++) {
        Value part = value_of(lowering, instruction->operands[i]);
        for (int j = 0; j < part.count; j++) value.scalars[filled++] = part.scalars[j];
    }
    return value;
}

// Every id that has no value yet is a constant, or undefined.
Value value_of(Lowering *lowering, uint32_t id) {
    Unit *unit = lowering->unit;
    if (!unit->values[id].scalars) unit->values[id] = constant(lowering, unit->module->ids[id].instruction);
    return unit->values[id];
}

bool value_changes_within_draw(Value value) {
    for (int i = 0; i < value.count; i++)
        if (value.scalars[i]->rate > RATE_DRAW) return true;
    return false;
}
