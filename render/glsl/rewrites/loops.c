// Mesa drops a loop once it has optimised away every way out, and draws a picture without it. So a loop gets a
// way out that is never taken: see keepsTurning() in shaders/shadertoy/wrapper.glsl. That can stop its being
// unrolled, so a loop goes without if its condition compares a counter, which moves on every trip, with a limit.
// If such a loop is endless all the same, Mesa cannot tell, and it runs out of trips as any long loop does.
#include "glsl/estimate.h"
#include "glsl/rewrites/rewrites.h"

#include <math.h>

// When we passed the latest two things that declare or may change a variable.
typedef struct {
    int latest, previous;
} History;

typedef struct {
    Tree *tree;
    GHashTable *histories;
    int clock;
    int latest_call, latest_continue;
    int loop_start; // the clock at the start of the loop that is being judged
} Watch;

static History *history_of(const Watch *watch, Symbol *variable) {
    History *history = g_hash_table_lookup(watch->histories, variable);
    if (!history) g_hash_table_insert(watch->histories, variable, history = g_new0(History, 1));
    return history;
}

static void note_write(Watch *watch, Symbol *variable) {
    History *history = history_of(watch, variable);
    *history = (History){.latest = ++watch->clock, .previous = history->latest};
}

static bool is_written(const Node *node, const void *context) {
    const Watch *watch = context;
    return node->kind == NODE_NAME && history_of(watch, node->symbol)->latest > watch->loop_start;
}

// So it cannot be worked out once more, for a guard.
static bool is_unsteady(const Node *node, const void *watch) {
    return node->kind == NODE_CALL || is_written(node, watch);
}

static bool is_write(const Node *node) { return node->kind == NODE_ASSIGNMENT || node_is_step(node); }

static Node *ungrouped(Node *node) {
    while (node->kind == NODE_GROUP) node = node->child[0];
    return node;
}

// The counter in "i", "i++" or "float(i)", if just one thing in the loop changes it.
static Symbol *counter_in(const Watch *watch, Node *side) {
    side = ungrouped(side);
    if (side->kind == NODE_CONSTRUCTOR && side->count == 1 && side->type->kind == TYPE_FLOAT)
        side = side->child[0];
    if (is_write(side)) side = side->child[0];
    if (!is_written(side, watch) || !type_is_scalar(side->type)) return NULL;
    Symbol *counter = side->symbol;
    bool calls_may_write =
        counter->scope <= SCOPE_GLOBAL && counter->writes > 1 && watch->latest_call > watch->loop_start;
    return calls_may_write || history_of(watch, counter)->previous > watch->loop_start ? NULL : counter;
}

// What changes `counter` whenever `node` runs to its end; NULL if nothing surely does.
static Node *sure_write(Node *node, const Symbol *counter) {
    if (!node) return NULL;
    if (is_write(node) && node_variable(node->child[0]) == counter) return node;
    bool branches = node->kind == NODE_IF || node->kind == NODE_SWITCH || node->kind == NODE_CHOICE ||
                    node_is_loop(node) || (node->kind == NODE_BINARY && word_among(node->text, " && || "));
    Node *write = NULL;
    for (int i = 0; !write && i < (branches ? 1 : node->count); i++)
        write = sure_write(node->child[i], counter);
    return write;
}

// The next three give the condition on which the loop may be stuck, as GLSL that costs nothing where the compiler
// knows its operands. It is `always` if there is no telling, and NULL if the loop is never stuck.

static Node *stuck_by_move(const Watch *watch, Node *move, Node *always) {
    if (node_is_step(move)) return NULL;
    Node *amount = move->child[1], *sum = ungrouped(amount);
    const char *mark = move->text;
    if (strcmp(mark, "=") == 0) { // as in "i = i + 1"
        if (sum->kind != NODE_BINARY || sum->child[0]->kind != NODE_NAME ||
            sum->child[0]->symbol != move->child[0]->symbol)
            return always;
        mark = sum->text;
        amount = sum->child[1];
    }
    bool scales = word_among(mark, " * *= / /= "), shifts = word_among(mark, " << <<= >> >>= ");
    if (!scales && !shifts && !word_among(mark, " + += - -= ")) return always;
    double value = glsl_estimate(amount);
    if (shifts) return value > 0 && value < 32 ? NULL : always;
    if (!isnan(value)) return value == 0 || (scales && value == 1) ? always : NULL;
    if (!type_is_scalar(amount->type) || node_any(amount, is_unsteady, watch)) return always;
    if (!scales) return NODE_REPLACING(watch->tree, move, "float($) == 0.0", CHILDREN(amount));
    return NODE_REPLACING(watch->tree, move, "float($) == 0.0 || float($) == 1.0", CHILDREN(amount, amount));
}

// Every whole number is at least the least of its type, and at most the greatest.
static Node *stuck_by_limit(const Watch *watch, const Node *comparison, int side, Node *always) {
    Node *counted = comparison->child[side], *limit = comparison->child[!side];
    if (node_any(limit, is_written, watch)) return always;
    TypeKind kind = MAX(counted->type->kind, limit->type->kind);
    if (kind == TYPE_FLOAT || !word_among(comparison->text, " <= >= ")) return NULL;
    bool is_upper = (*comparison->text == '<') == (side == 0);
    double end =
        kind == TYPE_UINT ? (is_upper ? G_MAXUINT32 : 0) : (double)(is_upper ? G_MAXINT32 : G_MININT32);
    double value = glsl_estimate(limit);
    if (!isnan(value)) return value == end || (kind == TYPE_UINT && value < 0) ? always : NULL;
    if (node_any(limit, is_unsteady, watch)) return always;
    const char *glsl = workspace_printf(watch->tree->space, "uint($) == %uu", (guint32)(gint64)end);
    return NODE_REPLACING(watch->tree, limit, glsl, CHILDREN(limit));
}

static Node *stuck_by_condition(const Watch *watch, const Node *loop, Node *condition, Node *always) {
    condition = ungrouped(condition);
    if (condition->constant) return glsl_estimate(condition) == 0 ? NULL : always;
    if (node_is(condition, NODE_BINARY, "&&")) { // either side may end it
        Node *left = stuck_by_condition(watch, loop, condition->child[0], always);
        Node *right = left ? stuck_by_condition(watch, loop, condition->child[1], always) : NULL;
        return right == always ? left : right;
    }
    if (condition->kind != NODE_BINARY || !word_among(condition->text, " < <= > >= != ")) return always;
    int side = !counter_in(watch, condition->child[0]);
    const Symbol *counter = counter_in(watch, condition->child[side]);
    if (!counter) return always;
    Node *move = sure_write(condition, counter);
    if (!move) move = sure_write(loop->child[LOOP_STEP], counter);
    if (!move && watch->latest_continue <= watch->loop_start)
        move = sure_write(loop->child[LOOP_BODY], counter);
    if (!move) return always;

    Node *by_move = stuck_by_move(watch, move, always),
         *by_limit = stuck_by_limit(watch, condition, side, always);
    if (!by_move || !by_limit) return by_move ? by_move : by_limit;
    return NODE_REPLACING(watch->tree, condition, "$ || $", CHILDREN(by_move, by_limit));
}

static void guard(const Watch *watch, Node *loop) {
    Node *condition = loop->child[LOOP_CONDITION], **body = &loop->child[LOOP_BODY];
    Node *always = NODE_REPLACING(watch->tree, loop, "true");
    Node *stuck = condition ? stuck_by_condition(watch, loop, condition, always) : always;
    if (stuck == always)
        *body = NODE_REPLACING(watch->tree, loop, "{ if (!keepsTurning()) break; $ }", CHILDREN(*body));
    else if (stuck)
        *body = NODE_REPLACING(watch->tree, loop, "{ if (($) && !keepsTurning()) break; $ }",
                               CHILDREN(stuck, *body));
}

static void visit(Watch *watch, Node **place) {
    Node *node = *place;
    if (!node) return;
    int start = watch->clock;
    for (int i = 0; i < node->count; i++) {
        visit(watch, &node->child[i]);
        if (i == LOOP_START) start = watch->clock;
        if (node_writes_argument(node, i)) note_write(watch, node_variable(node->child[i]));
    }
    if (node->kind == NODE_VARIABLE) note_write(watch, node->symbol);
    if (is_write(node)) note_write(watch, node_variable(node->child[0]));
    if (node->kind == NODE_CALL) watch->latest_call = ++watch->clock;
    if (node_is(node, NODE_JUMP, "continue")) watch->latest_continue = ++watch->clock;
    if (node_is(node, NODE_JUMP, "discard")) // which would skip the check at the end
        *place = NODE_REPLACING(watch->tree, node, "{ checkLoops(); $ }", CHILDREN(node));
    watch->loop_start = start;
    if (node_is_loop(node)) guard(watch, node);
}

void rewrite_loops(Tree *tree) {
    g_autoptr(GHashTable) histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    visit(&(Watch){.tree = tree, .histories = histories}, &tree->root);
}
