// Mesa drops a loop that it proves endless, and draws a picture without it. So a loop that may never move what
// its condition looks at gets a way out that is never taken: see keepsTurning() in
// shaders/shadertoy/wrapper.glsl. Other loops go without, since it can stop their being unrolled.
#include "glsl/evaluate.h"
#include "glsl/rewrites/rewrites.h"

// When we last passed each thing done to a variable.
typedef struct {
    int set;    // declared or assigned in any way
    int moved;  // given a value that can be new every time
    int strode; // had `stride` added or taken away, which moves it unless that is zero
    Node *stride;
} History;

typedef struct {
    Tree *tree;
    GHashTable *histories;
    int clock;
    int loop_start; // the clock at the start of the loop that is being judged
} Watch;

static History *history_of(const Watch *watch, Symbol *variable) {
    History *history = g_hash_table_lookup(watch->histories, variable);
    if (!history) g_hash_table_insert(watch->histories, variable, history = g_new0(History, 1));
    return history;
}

static bool is_number(const Node *node, double number) {
    int value;
    if (glsl_evaluate(node, &value)) return value == number;
    return node->kind == NODE_LITERAL && g_ascii_strtod(node->text, NULL) == number;
}

// Resetting a variable to a constant is no move.
static bool is_move(const Node *node) {
    if (node_is_step(node)) return true;
    const Node *value = node->child[1];
    if (word_among(node->text, " *= /= ")) return !is_number(value, 1) && !is_number(value, 0);
    if (!node_is(node, NODE_ASSIGNMENT, "=")) return !is_number(value, 0);
    return !value->constant && !(value->kind == NODE_NAME && value->symbol == node_variable(node->child[0]));
}

static void note_assignment(Watch *watch, Node *node) {
    History *history = history_of(watch, node_variable(node->child[0]));
    history->set = ++watch->clock;
    bool adds = word_among(node->text, " += -= ");
    if (adds && !node->child[1]->constant && type_is_scalar(node->child[1]->type)) {
        history->strode = watch->clock;
        history->stride = node->child[1];
    } else if (is_move(node)) {
        history->moved = watch->clock;
    }
}

static bool is_moved(const Node *node, const void *context) {
    const Watch *watch = context;
    return node->kind == NODE_NAME && history_of(watch, node->symbol)->moved > watch->loop_start;
}

static bool is_unsteady(const Node *node, const void *context) {
    const Watch *watch = context;
    if (node->kind == NODE_NAME) return history_of(watch, node->symbol)->set > watch->loop_start;
    return node->kind == NODE_CALL || node->kind == NODE_BUILTIN;
}

// What the loop adds to some variable in `node`, or NULL.
static Node *find_stride(const Watch *watch, const Node *node) {
    const History *history = node->kind == NODE_NAME ? history_of(watch, node->symbol) : NULL;
    Node *stride = history && history->strode > watch->loop_start ? history->stride : NULL;
    for (int i = 0; !stride && i < node->count; i++) stride = find_stride(watch, node->child[i]);
    return stride;
}

static bool always_holds(const Node *condition) {
    return !condition || (node_is(condition, NODE_BINARY, ">=") &&
                          condition->child[0]->type->kind == TYPE_UINT && is_number(condition->child[1], 0));
}

static void guard(const Watch *watch, Node *loop) {
    const Node *condition = loop->child[LOOP_CONDITION];
    bool is_endless = always_holds(condition);
    if (!is_endless && node_any(condition, is_moved, watch)) return;
    Node *body = loop->child[LOOP_BODY], *stride = is_endless ? NULL : find_stride(watch, condition);
    if (!stride)
        body = NODE_REPLACING(watch->tree, loop, "{ if (!keepsTurning()) break; $ }", CHILDREN(body));
    else if (!node_any(stride, is_unsteady,
                       watch)) // so the compiler may know it, and then the test costs nothing
        body = NODE_REPLACING(watch->tree, loop, "{ if (float($) == 0.0 && !keepsTurning()) break; $ }",
                              CHILDREN(stride, body));
    loop->child[LOOP_BODY] = body;
}

static void visit(Watch *watch, Node **place) {
    Node *node = *place;
    if (!node) return;
    int start = watch->clock;
    for (int i = 0; i < node->count; i++) {
        visit(watch, &node->child[i]);
        if (i == LOOP_START) start = watch->clock;
    }
    if (node->kind == NODE_VARIABLE) history_of(watch, node->symbol)->set = ++watch->clock;
    if (node->kind == NODE_ASSIGNMENT || node_is_step(node)) note_assignment(watch, node);
    if (node_is(node, NODE_JUMP, "discard")) // which would skip the check at the end
        *place = NODE_REPLACING(watch->tree, node, "{ checkLoops(); $ }", CHILDREN(node));
    watch->loop_start = start;
    if (node_is_loop(node)) guard(watch, node);
}

void rewrite_loops(Tree *tree) {
    g_autoptr(GHashTable) histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    visit(&(Watch){.tree = tree, .histories = histories}, &tree->root);
}
