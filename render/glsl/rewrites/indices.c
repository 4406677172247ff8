#include "glsl/evaluate.h"
#include "glsl/rewrites/rewrites.h"

// Drivers unroll a loop over an array only if they see its bare counter. A bare number that is out of range
// is an error, as in a browser.
static bool can_stay(const Node *index, int length) {
    if (index->kind == NODE_LITERAL) return true;
    if (index->kind == NODE_NAME && index->symbol->bound > 0) return index->symbol->bound <= length;
    int value;
    return index->type->kind == TYPE_INT && glsl_evaluate(index, &value) && value >= 0 && value < length;
}

static Node *clamp_index(Tree *tree, Node *node) {
    if (node->kind != NODE_INDEX) return node;
    const Type *whole = node->child[0]->type;
    Node *index = node->child[1];
    bool has_length = type_length(whole) > 0 || whole->written_length;
    if (!has_length || !type_is_scalar(index->type) || can_stay(index, type_length(whole))) return node;

    Node *length = node_new(tree->space, (Node){NODE_ARRAY_SIZE, .type = whole, .origin = index->origin});
    bool may_stay = index->kind == NODE_NAME && index->symbol->bound > 0 && type_length(whole) == 0;
    if (may_stay) { // only the driver can tell
        const char *glsl =
            workspace_printf(tree->space, "%d <= int($) ? $ : clamp($, 0, int($) - 1)", index->symbol->bound);
        node->child[1] = NODE_REPLACING(tree, index, glsl, CHILDREN(length, index, index, length));
    } else {
        node->child[1] = NODE_REPLACING(tree, index, "clamp(int($), 0, int($) - 1)", CHILDREN(index, length));
    }
    return node;
}

void rewrite_indices(Tree *tree) { tree_rewrite(tree, clamp_index); }
