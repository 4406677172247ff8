#include "glsl/uniforms.h"

#include "base/controls.h"
#include "glsl/tree.h"

// `whole` names all of something of that type.
static void add_parts(Workspace *space, GArray *uniforms, Uniform whole, const Type *type) {
    if (type_is_basic(type) || type->kind == TYPE_SAMPLER) {
        whole.type = type->name;
        g_array_append_val(uniforms, whole);
    }
    if (uniforms->len > MOST_CONTROLS)
        workspace_refuse(space, &whole.origin, "there are over %d uniforms", MOST_CONTROLS);

    Uniform part = whole;
    for (int i = 0; i < type->member_count && !space->failed; i++) {
        part.name = workspace_printf(space, "%s-%s", whole.name, type->members[i].name);
        part.spelling = workspace_printf(space, "%s.%s", whole.spelling, type->members[i].spelling);
        add_parts(space, uniforms, part, type->members[i].type);
    }
    for (int i = 0; i < type->length && type->length <= LONGEST_SETTABLE_ARRAY && !space->failed; i++) {
        part.name = workspace_printf(space, "%s-%d", whole.name, i);
        part.spelling = workspace_printf(space, "%s[%d]", whole.spelling, i);
        guint before = uniforms->len;
        add_parts(space, uniforms, part, type->element);
        if (uniforms->len == before) break; // nor has any other element a settable part
    }
}

GArray *glsl_list_uniforms(const Tree *tree, int scope) {
    GArray *uniforms = g_array_new(false, false, sizeof(Uniform));
    for (int i = 0; i < tree->root->count; i++) {
        const Symbol *symbol = tree->root->child[i]->symbol;
        if (!symbol || symbol->storage != STORAGE_UNIFORM || symbol->scope != scope) continue;
        Uniform whole = {symbol->name, symbol->spelling, .origin = *symbol->origin, .read = symbol->reached};
        add_parts(tree->space, uniforms, whole, symbol->type);
    }
    return uniforms;
}
