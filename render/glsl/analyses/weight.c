// A driver inlines every call and unrolls short loops, and then recurses along each chain of values that
// depend on one another. So a few lines can make millions of operations, and a plain list of statements can
// overflow the stack. We go through the shader as the driver will, only counting.
#include "glsl/analyses/analyses.h"
#include "glsl/evaluate.h"

enum {
    MOST_OPERATIONS = 4000000,
    LONGEST_CHAIN = 800000,
    DEEPEST_INLINING = 5000, // levels of statements and expressions, through all the calls
    MOST_SCALARS = 1 << 30,  // in one variable
};

// What Mesa unrolls: a loop of few trips, if the result is small or if it runs through a whole array.
enum { MOST_UNROLLED_TRIPS = 32, LARGEST_UNROLLED_LOOP = 2000 };

typedef struct {
    Workspace *space;
    GHashTable *open_calls; // the functions that we are inside
    int operations, depth;
    int control;      // the chain that decides whether we get here
    int jump, result; // the chains behind the latest jump, and behind the function's result
} Scale;

static int weigh(Scale *scale, const Node *node);

static void assign(const Scale *scale, const Node *place, int chain) {
    Symbol *variable = node_variable(place);
    if (variable) variable->chain = MAX(MAX(chain, scale->control), variable->chain + 1);
}

static int weigh_children(Scale *scale, const Node *node) {
    int chain = 0;
    for (int i = 0; i < node->count; i++) {
        int child = weigh(scale, node->child[i]);
        chain = MAX(chain, child);
    }
    return chain;
}

static int weigh_variable(Scale *scale, const Node *node) {
    if (node->symbol->storage == STORAGE_PLAIN && type_size(node->type) > MOST_SCALARS)
        workspace_refuse(scale->space, node->origin, "'%s' holds over %d numbers", node->symbol->name,
                         MOST_SCALARS);
    return node->symbol->chain = weigh_children(scale, node);
}

// `use` is the call, or else names the entry.
static int weigh_call(Scale *scale, const Node *use) {
    const Node *function = use->symbol->function;
    int arguments = weigh_children(scale, use);
    if (!function) return arguments;
    if (!g_hash_table_add(scale->open_calls, use->symbol)) {
        if (!use->ambiguous)
            workspace_refuse(scale->space, use->origin, "%s calls itself, which GLSL does not allow",
                             use->symbol->name);
        return arguments;
    }
    for (int i = FIRST_PARAMETER; i < function->count; i++) function->child[i]->symbol->chain = arguments;
    Scale caller = *scale;
    scale->result = 0;
    weigh(scale, function->child[FUNCTION_BODY]);
    int result = scale->result;
    scale->control = caller.control;
    scale->jump = caller.jump;
    scale->result = caller.result;
    g_hash_table_remove(scale->open_calls, use->symbol);

    for (int i = 0; i < use->count && !use->ambiguous; i++)
        if (node_writes_argument(use, i))
            assign(scale, use->child[i], function->child[FIRST_PARAMETER + i]->symbol->chain);
    return result;
}

// What follows a branch that may jump is, to the driver, inside that branch's "else".
static int weigh_branch(Scale *scale, const Node *node) {
    int outer = scale->control, condition = weigh(scale, node->child[0]);
    scale->control = MAX(outer, condition) + 1;
    for (int i = 1; i < node->count; i++) weigh(scale, node->child[i]);
    scale->control = MAX(outer, scale->jump);
    return 0;
}

static int weigh_jump(Scale *scale, const Node *node) {
    int value = weigh_children(scale, node);
    scale->jump = scale->control;
    scale->result = MAX(scale->result, MAX(value, scale->control));
    return 0;
}

static bool runs_through_array(const Node *node, const void *counter) {
    if (node->kind != NODE_INDEX || node->child[1]->kind != NODE_NAME || node->child[1]->symbol != counter)
        return false;
    return type_length(node->child[0]->type) == node->child[1]->symbol->bound;
}

// A guess from "i < 8" and the like. Any other bound may turn out to be the worst, once its function is inlined.
static int trips_of(const Node *condition) {
    if (!condition || condition->kind != NODE_BINARY || *condition->text != '<') return MOST_UNROLLED_TRIPS;
    int bound;
    return glsl_evaluate(condition->child[1], &bound) && bound > 0 && bound < MOST_UNROLLED_TRIPS
               ? bound + 1
               : MOST_UNROLLED_TRIPS;
}

static int weigh_loop(Scale *scale, const Node *loop) {
    const Node *condition = loop->child[LOOP_CONDITION];
    const Symbol *counter = node_is(condition, NODE_BINARY, "<") ? node_variable(condition->child[0]) : NULL;
    bool is_counted = counter && counter->bound > 0;
    int trips = is_counted ? counter->bound : trips_of(condition), before = scale->operations;
    weigh_children(scale, loop);
    if (trips > MOST_UNROLLED_TRIPS) return 0;
    bool is_small = (scale->operations - before) * trips <= LARGEST_UNROLLED_LOOP;
    if (is_small || (is_counted && node_any(loop, runs_through_array, counter)))
        while (--trips > 0) weigh_children(scale, loop);
    return 0;
}

static int weigh_operation(Scale *scale, const Node *node) {
    int chain = weigh_children(scale, node) + 1;
    if (node->kind == NODE_ASSIGNMENT || node_is_step(node)) assign(scale, node->child[0], chain);
    return chain;
}

static int weigh_by_kind(Scale *scale, const Node *node) {
    switch (node->kind) {
    case NODE_NAME: return node->symbol->function ? weigh_call(scale, node) : node->symbol->chain;
    case NODE_CALL: return weigh_call(scale, node);
    case NODE_VARIABLE: return weigh_variable(scale, node);
    case NODE_IF:
    case NODE_SWITCH: return weigh_branch(scale, node);
    case NODE_LOOP:
    case NODE_DO: return weigh_loop(scale, node);
    case NODE_JUMP: return weigh_jump(scale, node);
    case NODE_FUNCTION: return 0; // it counts where it is called
    case NODE_GROUP:
    case NODE_EXPRESSION:
    case NODE_STATEMENTS:
    case NODE_BLOCK: return weigh_children(scale, node);
    default: return weigh_operation(scale, node);
    }
}

// Returns how many operations lead, one after another, to the node's value.
static int weigh(Scale *scale, const Node *node) {
    if (!node || node->constant || scale->space->failed) return 0;
    if (++scale->operations > MOST_OPERATIONS)
        workspace_refuse(scale->space, node->origin,
                         "the shader has over %d operations once its calls are inlined", MOST_OPERATIONS);
    if (++scale->depth > DEEPEST_INLINING)
        workspace_refuse(scale->space, node->origin, "calls, statements and operators nest over %d deep",
                         DEEPEST_INLINING);
    int chain = weigh_by_kind(scale, node);
    scale->depth--;
    if (MAX(chain, scale->control) > LONGEST_CHAIN)
        workspace_refuse(scale->space, node->origin,
                         "a value depends on a chain of over %d operations; use a loop", LONGEST_CHAIN);
    return chain;
}

void analyse_weight(Tree *tree) {
    g_autoptr(GHashTable) open_calls = g_hash_table_new(NULL, NULL);
    Scale scale = {.space = tree->space, .open_calls = open_calls};
    weigh(&scale, tree->root);
}
