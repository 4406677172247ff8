// See shaders/shadertoy/divisions.glsl for why.
#include "glsl/rewrites/rewrites.h"

static bool is_written_zero(const Node *node) {
    return node->kind == NODE_LITERAL && g_ascii_strtod(node->text, NULL) == 0;
}

// As in "-0. / x" and "a * 0. / x".
static bool ends_in_zero(const Node *node) {
    while (node->kind == NODE_PREFIX || node->kind == NODE_BINARY) node = node->child[node->count - 1];
    return is_written_zero(node);
}

// Any number but zero can do without a guard, and 0. / 0. must, to stay NaN.
static bool needs_guard(const Node *dividend, const Node *divisor) {
    if (divisor->type->kind != TYPE_FLOAT || ends_in_zero(dividend)) return false;
    return divisor->kind != NODE_LITERAL || is_written_zero(divisor);
}

static Node *guard_division(Tree *tree, Node *node) {
    if (node_is(node, NODE_BUILTIN, "smoothstep") && node->type->kind == TYPE_FLOAT)
        node->text = "smoothOrSharpStep";
    bool divides = node_is(node, NODE_BINARY, "/") || node_is(node, NODE_ASSIGNMENT, "/=");
    if (divides && needs_guard(node->child[0], node->child[1]))
        node->child[1] = NODE_REPLACING(tree, node->child[1], "divisor($)", CHILDREN(node->child[1]));
    return node;
}

void rewrite_divisions(Tree *tree) { tree_rewrite_outside_constants(tree, guard_division); }
