#include "glsl/rewrites/rewrites.h"

enum { MOST_LISTED_SCALARS = 1024 };

static bool can_list(const Type *type, bool by_loops) {
    if (type->kind == TYPE_ARRAY &&
        (by_loops || type->length == 0 || !type->element->name || !can_list(type->element, by_loops)))
        return false;
    for (int i = 0; i < type->member_count; i++)
        if (!can_list(type->members[i].type, by_loops)) return false;
    return type->kind >= TYPE_BOOL && type->kind != TYPE_SAMPLER && type_size(type) <= MOST_LISTED_SCALARS;
}

// Appends an expression, such as "Ray(vec3(0), vec3(0))".
static void append_zero(GString *glsl, const Type *type) {
    bool is_array = type->kind == TYPE_ARRAY;
    g_string_append_printf(glsl, is_array ? "%s[](" : "%s(", is_array ? type->element->name : type->name);
    for (int i = 0; i < (is_array ? type->length : type->member_count); i++) {
        if (i > 0) g_string_append(glsl, ", ");
        append_zero(glsl, is_array ? type->element : type->members[i].type);
    }
    g_string_append(glsl, type_is_basic(type) ? "0)" : ")");
}

// Appends statements. `depth` counts the loops around them.
static void append_zeroing(Tree *tree, GString *glsl, const char *place, const Type *type, bool by_loops,
                           int depth) {
    if (glsl->len > LARGEST_EXPANSION_BYTES) return;
    if (can_list(type, by_loops)) {
        g_string_append_printf(glsl, "%s = ", place);
        append_zero(glsl, type);
        g_string_append(glsl, "; ");
    } else if (type->kind == TYPE_ARRAY) {
        g_autofree char *index = g_strdup_printf("element%d", depth);
        g_autofree char *element = g_strdup_printf("%s[%s]", place, index);
        g_string_append_printf(glsl, "for (int %s = 0; %s < %s.length(); %s++) { ", index, index, place,
                               index);
        append_zeroing(tree, glsl, element, type->element, by_loops, depth + 1);
        g_string_append(glsl, "} ");
        tree->zeroes_by_loops = true;
    } else {
        for (int i = 0; i < type->member_count; i++) {
            const Member *member = &type->members[i];
            g_autofree char *part = g_strconcat(place, ".", member->spelling, NULL);
            append_zeroing(tree, glsl, part, member->type, by_loops, depth);
        }
    }
}

static Node *snippet(Tree *tree, const Node *variable, const GString *glsl) {
    tree->zeroing_bytes += glsl->len;
    if (tree->zeroing_bytes > LARGEST_EXPANSION_BYTES)
        workspace_refuse(tree->space, variable->origin, "the shader expands to over %d MiB",
                         LARGEST_EXPANSION_BYTES >> 20);
    return NODE_REPLACING(tree, variable, workspace_copy(tree->space, glsl->str, glsl->len + 1));
}

// Gives `variable` an initial value if it can have one, and else adds statements to `statements`.
static void zero(Tree *tree, Node *variable, GPtrArray *statements, bool by_loops) {
    bool is_parameter = variable->symbol->scope == SCOPE_PARAMETER;
    if (variable->child[0] || variable->symbol->storage != (is_parameter ? STORAGE_OUT : STORAGE_PLAIN))
        return;
    g_autoptr(GString) glsl = g_string_new(NULL);
    if (!is_parameter && can_list(variable->type, by_loops)) {
        append_zero(glsl, variable->type);
        variable->child[0] = snippet(tree, variable, glsl);
    } else {
        append_zeroing(tree, glsl, variable->symbol->spelling, variable->type, by_loops, 0);
        g_ptr_array_add(statements, snippet(tree, variable, glsl));
    }
}

// The statements go at the start of the entry for globals, at the start of the body for parameters, and for
// a local right after it.
static Node *zero_variables(Tree *tree, Node *node, bool by_loops) {
    bool is_local = node->kind == NODE_VARIABLE && node->symbol->scope > SCOPE_PARAMETER;
    Node *block = node == tree->root            ? tree->entry
                  : node->kind == NODE_FUNCTION ? node->child[FUNCTION_BODY]
                                                : NULL;
    if (!is_local && !block) return node;

    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (int i = 0; i < node->count && !tree->space->failed; i++) {
        Node *variable = is_local ? node : node->child[i];
        if (variable->kind == NODE_VARIABLE) zero(tree, variable, statements, by_loops);
    }
    if (statements->len == 0) return node;
    if (is_local) g_ptr_array_insert(statements, 0, node);
    Node *all = node_new(tree->space, (Node){NODE_STATEMENTS, (int)statements->len,
                                             (Node **)statements->pdata, .origin = node->origin});
    if (is_local) return all;
    node_insert(tree->space, block, 0, all);
    return node;
}

static Node *zero_with_lists(Tree *tree, Node *node) { return zero_variables(tree, node, false); }
static Node *zero_with_loops(Tree *tree, Node *node) { return zero_variables(tree, node, true); }

void rewrite_zeroing(Tree *tree) { tree_rewrite(tree, zero_with_lists); }
void rewrite_zeroing_by_loops(Tree *tree) { tree_rewrite(tree, zero_with_loops); }
