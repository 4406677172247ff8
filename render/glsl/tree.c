#include "glsl/tree.h"

Node *node_new(Workspace *space, Node node) {
    node.child = workspace_copy(space, node.child, node.count * sizeof(Node *));
    if (!node.type) node.type = &type_unknown;
    return workspace_copy(space, &node, sizeof node);
}

Node *node_naming(Workspace *space, Symbol *symbol, const Origin *origin) {
    symbol->mentions++;
    return node_new(space, (Node){NODE_NAME, .symbol = symbol, .type = symbol->type, .origin = origin,
                                  .constant = symbol->constant});
}

void node_insert(Workspace *space, Node *node, int index, Node *added) {
    g_autofree Node **children = g_new(Node *, node->count + 1);
    for (int i = 0; i < node->count; i++) children[i + (i >= index)] = node->child[i];
    children[index] = added;
    node->child = workspace_copy(space, children, ++node->count * sizeof(Node *));
}

bool node_is_loop(const Node *node) { return node->kind == NODE_LOOP || node->kind == NODE_DO; }

bool node_is_step(const Node *node) {
    return node->kind == NODE_POSTFIX || node_is(node, NODE_PREFIX, "++") || node_is(node, NODE_PREFIX, "--");
}

Symbol *node_variable(const Node *place) {
    while (place->kind == NODE_GROUP || place->kind == NODE_INDEX || place->kind == NODE_FIELD)
        place = place->child[0];
    return place->kind == NODE_NAME ? place->symbol : NULL;
}

bool node_writes_argument(const Node *call, int index) {
    if (call->kind == NODE_BUILTIN && index > 0)
        return word_among(call->text,
                          index == 1 ? " modf frexp " : " uaddCarry usubBorrow umulExtended imulExtended ");
    if (call->kind != NODE_CALL) return false;
    if (call->ambiguous) return true;
    Storage storage = call->symbol->function->child[FIRST_PARAMETER + index]->symbol->storage;
    return storage == STORAGE_OUT || storage == STORAGE_INOUT;
}

bool node_any(const Node *node, bool (*test)(const Node *node, const void *context), const void *context) {
    if (!node) return false;
    for (int i = 0; i < node->count; i++)
        if (node_any(node->child[i], test, context)) return true;
    return test(node, context);
}

static Node *rewritten(Tree *tree, Node *node, NodeRewrite rewrite, bool in_constants) {
    if (!node || (node->must_be_constant && !in_constants)) return node;
    for (int i = 0; i < node->count; i++)
        node->child[i] = rewritten(tree, node->child[i], rewrite, in_constants);
    return rewrite(tree, node);
}

void tree_rewrite(Tree *tree, NodeRewrite rewrite) { rewritten(tree, tree->root, rewrite, true); }

void tree_rewrite_outside_constants(Tree *tree, NodeRewrite rewrite) {
    rewritten(tree, tree->root, rewrite, false);
}

const char *tree_fresh_spelling(Tree *tree, const char *name) {
    return workspace_printf(tree->space, RENAMED_PREFIX "%d_%s", ++tree->renamed, name);
}
