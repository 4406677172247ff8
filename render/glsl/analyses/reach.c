// This errs towards "reached": it passes over a branch only if its condition is a whole-number constant.
#include "glsl/analyses/analyses.h"
#include "glsl/evaluate.h"
#include "glsl/typing.h"

// `waiting` gets the code that is newly found to run.
static void reach(Symbol *symbol, GPtrArray *waiting) {
    if (!symbol->reached && symbol->function)
        g_ptr_array_add(waiting, symbol->function->child[FUNCTION_BODY]);
    symbol->reached = true;
}

static void follow(const Node *node, GPtrArray *waiting) {
    if (!node) return;
    int holds;
    bool branches = node->kind == NODE_IF || node->kind == NODE_CHOICE;
    if (branches && node->child[0]->constant && glsl_evaluate(node->child[0], &holds)) {
        follow(node->child[holds ? 1 : 2], waiting);
        return;
    }
    if (node->kind == NODE_NAME || node->kind == NODE_CALL) reach(node->symbol, waiting);
    for (Symbol *other = node->symbol; node->ambiguous && (other = typing_next_overload(other));)
        reach(other, waiting);
    for (int i = 0; i < node->count; i++) follow(node->child[i], waiting);
}

void analyse_reach(Tree *tree) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (int i = 0; i < tree->root->count; i++)
        if (tree->root->child[i]->kind != NODE_FUNCTION) follow(tree->root->child[i], waiting);
    while (waiting->len > 0) follow(g_ptr_array_steal_index(waiting, waiting->len - 1), waiting);
}
