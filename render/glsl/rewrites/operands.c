// In `p * f(p /= 2.)`, browsers read the first p after it has changed, and golfed shaders lean on that. glslang reads it
// before. So the other operands are worked out first, into variables of their own.
#include "glsl/rewrites/rewrites.h"

static bool may_change(const Node *node, const void *context) {
    const Symbol *variable = context;
    if (node->kind == NODE_ASSIGNMENT || node_is_step(node)) return node_variable(node->child[0]) == variable;
    if (node->kind != NODE_CALL) return false;
    for (int i = 0; i < node->count; i++)
        if (node_writes_argument(node, i) && node_variable(node->child[i]) == variable) return true;
    return variable->scope == SCOPE_GLOBAL;
}

static bool reads_too_early(const Node *node) {
    bool is_eager = node->kind == NODE_BINARY && !word_among(node->text, " && || ");
    if (!is_eager && node->kind != NODE_BUILTIN && node->kind != NODE_CONSTRUCTOR) return false;
    for (int i = 0; i < node->count; i++) {
        const Symbol *variable = node_variable(node->child[i]);
        for (int later = i + 1; variable && variable->writes > 0 && later < node->count; later++)
            if (node_any(node->child[later], may_change, variable)) return true;
    }
    return false;
}

// `declarations` gets those of the new variables.
static Node *reorder(Tree *tree, Node *node, Node *declarations) {
    if (!node) return NULL;
    bool is_wanted = reads_too_early(node);
    for (int i = 0; i < node->count; i++) node->child[i] = reorder(tree, node->child[i], declarations);
    Node *whole = node;
    for (int i = node->count - 1; is_wanted && i >= 0; i--) {
        Node *operand = node->child[i];
        if (node_variable(operand) || operand->constant || !type_is_basic(operand->type)) continue;
        Symbol *kept = WORKSPACE_NEW(tree->space, Symbol, .spelling = tree_fresh_spelling(tree, "operand"),
                                     .type = operand->type, .scope = SCOPE_PARAMETER + 1);
        node_insert(tree->space, declarations, 0,
                    node_new(tree->space, (Node){NODE_VARIABLE, CHILDREN(NULL), .symbol = kept,
                                                 .type = kept->type, .origin = declarations->origin}));
        node->child[i] = node_naming(tree->space, kept, node->origin);
        whole = NODE_REPLACING(tree, node, "($ = $, $)", CHILDREN(node->child[i], operand, whole));
    }
    return whole;
}

static Node *reorder_function(Tree *tree, Node *function) {
    Node *body = function->kind == NODE_FUNCTION ? function->child[FUNCTION_BODY] : NULL;
    if (!body) return function;
    Node *declarations = node_new(tree->space, (Node){NODE_STATEMENTS, .origin = body->origin});
    reorder(tree, body, declarations);
    if (declarations->count > 0) node_insert(tree->space, body, 0, declarations);
    return function;
}

void rewrite_operands(Tree *tree) { tree_rewrite(tree, reorder_function); }
