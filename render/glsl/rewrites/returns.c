#include "glsl/rewrites/rewrites.h"

static Node *add_return(Tree *tree, Node *function) {
    if (function->kind != NODE_FUNCTION || function->type->kind == TYPE_VOID) return function;
    Node *body = function->child[FUNCTION_BODY];
    if (!body || (body->count > 0 && node_is(body->child[body->count - 1], NODE_JUMP, "return")))
        return function;

    Workspace *space = tree->space;
    const Origin *origin = function->origin;
    Symbol *nothing = WORKSPACE_NEW(space, Symbol, .spelling = tree_fresh_spelling(tree, "return"),
                                    .type = function->type, .scope = SCOPE_PARAMETER + 1);
    Node *declaration = node_new(space, (Node){NODE_VARIABLE, CHILDREN(NULL), .symbol = nothing,
                                               .type = nothing->type, .origin = origin});
    node_insert(space, body, body->count,
                NODE_REPLACING(tree, function, "$ return $;",
                               CHILDREN(declaration, node_naming(space, nothing, origin))));
    return function;
}

void rewrite_returns(Tree *tree) { tree_rewrite(tree, add_return); }
