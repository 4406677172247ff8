#include "device/native/compiler/interface.h"

typedef struct {
    const Module *module;
    void (*visit)(const UniformPart *part, void *context);
    void *context;
} Visitor;

static void visit_parts(const Visitor *visitor, UniformPart whole, const ShaderType *type) {
    if (!type->members && !shader_type_is(type, SpvOpTypeArray)) {
        bool is_opaque = shader_type_is(type, SpvOpTypeSampledImage) || shader_type_is(type, SpvOpTypeImage);
        whole.scalar = type->scalar;
        whole.components = is_opaque ? 0 : type->size;
        visitor->visit(&whole, visitor->context);
        return;
    }
    const char **members = visitor->module->ids[type->definition->result].member_names;
    for (int i = 0; i < type->length; i++) {
        g_autofree char *name = type->members ? g_strconcat(whole.name, ".", members[i], NULL)
                                              : g_strdup_printf("%s[%d]", whole.name, i);
        UniformPart part = {.variable = whole.variable, .offset = whole.offset, .name = name};
        const ShaderType *part_type = shader_type_part(type, i, &part.offset);
        visit_parts(visitor, part, part_type);
    }
}

void interface_visit(const Module *module, void (*visit)(const UniformPart *part, void *context),
                     void *context) {
    for (const Instruction *at = module->instructions; at->op != SpvOpFunction; at++)
        if (at->op == SpvOpVariable && at->operands[0] == SpvStorageClassUniformConstant &&
            module->ids[at->result].is_used)
            visit_parts(&(Visitor){module, visit, context},
                        (UniformPart){.variable = at->result, .name = module->ids[at->result].name},
                        module_type_of(module, at->result));
}
