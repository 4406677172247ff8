#include "glsl/uniforms.h"

#include "base/controls.h"
#include "glsl/estimate.h"

#include <math.h>

static bool is_settable(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->length > 0 && type->length <= LONGEST_SETTABLE_ARRAY && is_settable(type->element);
    for (int i = 0; i < type->member_count; i++)
        if (!is_settable(type->members[i].type)) return false;
    return type->kind == TYPE_STRUCT || type->columns == 1 ||
           (type_is_matrix(type) && type->columns == type->rows);
}

bool glsl_can_be_default(const Node *value, const Type *type) {
    if (!is_settable(type) || type_size(type) > MOST_CONTROLS ||
        (value->kind != NODE_LIST && !type_converts(value->type, type)))
        return false;
    for (int part = 0; part < type_size(type); part++)
        if (!isfinite(glsl_estimate_part(value, type, part))) return false;
    return true;
}

typedef struct {
    Workspace *space;
    GArray *uniforms;
    const Symbol *symbol;
    int scalars, samplers; // of that symbol, listed so far
} Lister;

static void add_leaf(Lister *lister, Uniform leaf, const Type *type) {
    const Symbol *symbol = lister->symbol;
    leaf.type = type->name;
    const char *dash = symbol->is_block ? strchr(leaf.name, '-') : NULL;
    leaf.known_as = dash ? dash + 1 : leaf.name;
    bool is_bound = type->kind == TYPE_SAMPLER && symbol->layout.has_binding;
    leaf.binding = is_bound ? CLAMP(symbol->layout.binding, 0, G_MAXSHORT) + lister->samplers++ : -1;
    leaf.has_initial = symbol->initial != NULL;
    for (int i = 0; leaf.has_initial && i < type_size(type); i++)
        leaf.initial[i] = glsl_estimate_part(symbol->initial, symbol->type, lister->scalars++);
    g_array_append_val(lister->uniforms, leaf);
}

// `whole` names all of something of that type.
static void add_parts(Lister *lister, Uniform whole, const Type *type) {
    Workspace *space = lister->space;
    if (type_is_basic(type) || type->kind == TYPE_SAMPLER) add_leaf(lister, whole, type);
    if (lister->uniforms->len > MOST_CONTROLS)
        workspace_refuse(space, &whole.origin, "there are over %d uniforms", MOST_CONTROLS);
    if (type->kind == TYPE_UNKNOWN && type != &type_unknown)
        workspace_refuse(space, &whole.origin, "a uniform %s cannot be set; declare it with floats",
                         type->name);

    Uniform part = whole;
    for (int i = 0; i < type->member_count && !space->failed; i++) {
        part.name = workspace_printf(space, "%s-%s", whole.name, type->members[i].name);
        part.spelling = workspace_printf(space, "%s.%s", whole.spelling, type->members[i].spelling);
        add_parts(lister, part, type->members[i].type);
    }
    for (int i = 0; i < type->length && type->length <= LONGEST_SETTABLE_ARRAY && !space->failed; i++) {
        part.name = workspace_printf(space, "%s-%d", whole.name, i);
        part.spelling = workspace_printf(space, "%s[%d]", whole.spelling, i);
        guint before = lister->uniforms->len;
        add_parts(lister, part, type->element);
        if (lister->uniforms->len == before) break; // nor has any other element a settable part
    }
}

static Uniform whole_of(const Symbol *symbol) {
    return (Uniform){.name = symbol->name,
                     .spelling = symbol->spelling,
                     .origin = *symbol->origin,
                     .read = symbol->reached};
}

GArray *glsl_list_uniforms(const Tree *tree, int scope) {
    GArray *uniforms = g_array_new(false, false, sizeof(Uniform));
    for (int i = 0; i < tree->root->count; i++) {
        const Symbol *symbol = tree->root->child[i]->symbol;
        if (!symbol || symbol->storage != STORAGE_UNIFORM || symbol->scope != scope) continue;
        add_parts(&(Lister){tree->space, uniforms, .symbol = symbol}, whole_of(symbol), symbol->type);
    }
    return uniforms;
}

GArray *glsl_list_unfed_inputs(const Tree *tree) {
    GArray *inputs = g_array_new(false, false, sizeof(Uniform));
    for (int i = 0; i < tree->root->count; i++) {
        const Symbol *symbol = tree->root->child[i]->symbol;
        if (symbol && symbol->is_unfed && symbol->reached)
            g_array_append_vals(inputs, (Uniform[]){whole_of(symbol)}, 1);
    }
    return inputs;
}
