// Mesa drops a loop that it proves endless, and draws a picture without it. So a loop that never moves what
// its condition looks at gets a way out that is never taken: see keepsTurning() in
// shaders/shadertoy/wrapper.glsl. Other loops go without, since it would stop their being unrolled.
#include "glsl/evaluate.h"
#include "glsl/rewrites/rewrites.h"

typedef struct {
    Tree *tree;
    int clock;         // counts the moves that we have passed
    GHashTable *moved; // the clock at each variable's latest
} Watch;

typedef struct {
    const Watch *watch;
    int since;
} Period;

static bool is_number(const Node *node, double number) {
    int value;
    if (glsl_evaluate(node, &value)) return value == number;
    return node->kind == NODE_LITERAL && g_ascii_strtod(node->text, NULL) == number;
}

// Whether doing it again can give the variable yet another value. Resetting it to a constant cannot.
static bool is_move(const Node *node) {
    if (node->kind != NODE_ASSIGNMENT) return node_is_step(node);
    const Node *value = node->child[1];
    if (word_among(node->text, " *= /= ")) return !is_number(value, 1) && !is_number(value, 0);
    if (!node_is(node, NODE_ASSIGNMENT, "=")) return !is_number(value, 0);
    return !value->constant && !(value->kind == NODE_NAME && value->symbol == node_variable(node->child[0]));
}

static bool moved_in(const Node *node, const void *context) {
    const Period *period = context;
    return node->kind == NODE_NAME &&
           GPOINTER_TO_INT(g_hash_table_lookup(period->watch->moved, node->symbol)) > period->since;
}

static void visit(Watch *watch, Node **place) {
    Node *node = *place;
    if (!node) return;
    Period period = {watch, watch->clock};
    for (int i = 0; i < node->count; i++) {
        visit(watch, &node->child[i]);
        if (node_is_loop(node) && i == LOOP_START) period.since = watch->clock;
    }
    if (is_move(node))
        g_hash_table_insert(watch->moved, node_variable(node->child[0]), GINT_TO_POINTER(++watch->clock));
    if (node_is(node, NODE_JUMP, "discard")) // which would skip the check at the end
        *place = NODE_REPLACING(watch->tree, node, "{ checkLoops(); $ }", CHILDREN(node));
    if (node_is_loop(node) && !node_any(node->child[LOOP_CONDITION], moved_in, &period))
        node->child[LOOP_BODY] = NODE_REPLACING(watch->tree, node, "{ if (!keepsTurning()) break; $ }",
                                                CHILDREN(node->child[LOOP_BODY]));
}

void rewrite_loops(Tree *tree) {
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    visit(&(Watch){.tree = tree, .moved = moved}, &tree->root);
}
