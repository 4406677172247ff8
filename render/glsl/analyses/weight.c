// A driver inlines every call, unrolls short loops and flattens short branches, and then recurses along each
// chain of operations that depend on one another. So a few lines can make millions of operations, and a plain
// list of statements can overflow the stack. We go through the shader as the driver will, only counting.
#include "glsl/analyses/analyses.h"
#include "glsl/evaluate.h"

enum {
    MOST_OPERATIONS = 2000000,
    LONGEST_CHAIN = 6000,    // Mesa 22 takes up to 1 kB of an 8 MiB stack for each link
    DEEPEST_INLINING = 5000, // levels of statements and expressions, through all the calls
};

// Generous guesses at what Mesa does, in operations.
enum { MOST_UNROLLED_TRIPS = 32, LARGEST_UNROLLED_LOOP = 2000, LARGEST_FLATTENED_BRANCH = 60 };
enum { LINKS_OF_BUILTIN = 2, LARGEST_ARRAY_IN_REGISTERS = 64 };

typedef struct {
    Symbol *variable;
    Chain chain;
} Note;

typedef struct {
    Workspace *space;
    GHashTable *open_calls; // the functions that we are inside
    GArray *earlier;        // a Note of the chain that each assignment replaced
    int operations, depth, array_scalars;
    Chain control; // decides whether we get here
    Chain jump;    // decided the latest jump
    Chain result;  // of the function that we are in
} Scale;

static Chain weigh(Scale *scale, const Node *node);

// Chains.

static Chain longer(Chain a, Chain b) { return (Chain){MAX(a.length, b.length), a.varies || b.varies}; }
static Chain extended(Chain chain, int links) { return (Chain){chain.length + links, chain.varies}; }

static void assign(Scale *scale, Symbol *variable, Chain chain) {
    if (!variable) return;
    g_array_append_vals(scale->earlier, &(Note){variable, variable->chain}, 1);
    variable->chain = longer(variable->chain, longer(chain, scale->control));
}

// Takes back the assignments made since `earlier` had the length `mark`, and notes their results in `undone`.
static void undo(Scale *scale, guint mark, GArray *undone) {
    for (guint i = scale->earlier->len; i-- > mark;) {
        Note note = g_array_index(scale->earlier, Note, i);
        g_array_append_vals(undone, &(Note){note.variable, note.variable->chain}, 1);
        note.variable->chain = note.chain;
    }
    g_array_set_size(scale->earlier, mark);
}

// No compiler follows a chain back into a loop or a branch that it has kept as one.
static void cut_chains(Scale *scale, guint mark) {
    for (guint i = mark; i < scale->earlier->len; i++)
        g_array_index(scale->earlier, Note, i).variable->chain = (Chain){.varies = true};
    g_array_set_size(scale->earlier, mark);
}

static void count_scalars(Scale *scale, const Node *variable) {
    int size = type_size(variable->type);
    if (size > LARGEST_ARRAY_IN_REGISTERS) scale->array_scalars += MIN(size, MOST_ARRAY_SCALARS + 1);
    if (scale->array_scalars > MOST_ARRAY_SCALARS)
        workspace_refuse(scale->space, variable->origin, "arrays hold over %d numbers in all",
                         MOST_ARRAY_SCALARS);
}

// Expressions.

static Chain weigh_children(Scale *scale, const Node *node) {
    Chain chain = {0};
    for (int i = 0; i < node->count; i++) chain = longer(chain, weigh(scale, node->child[i]));
    return chain;
}

static Chain weigh_operation(Scale *scale, const Node *node) {
    bool is_free = node_is(node, NODE_ASSIGNMENT, "=") || node->kind == NODE_FIELD;
    Chain chain =
        extended(weigh_children(scale, node), node->kind == NODE_BUILTIN ? LINKS_OF_BUILTIN : !is_free);
    if (node->kind == NODE_ASSIGNMENT || node_is_step(node))
        assign(scale, node_variable(node->child[0]), chain);
    return chain;
}

static Chain weigh_call(Scale *scale, const Node *call, Chain arguments) {
    const Node *function = call->symbol->function;
    if (!function) return arguments;
    if (!g_hash_table_add(scale->open_calls, call->symbol)) {
        if (!call->ambiguous)
            workspace_refuse(scale->space, call->origin, "%s calls itself, which GLSL does not allow",
                             call->symbol->name);
        return arguments;
    }
    for (int i = FIRST_PARAMETER; i < function->count && !scale->space->failed;
         i++) // one that is changed is a copy
        if (function->child[i]->symbol->writes > 0) count_scalars(scale, function->child[i]);
    Scale caller = *scale;
    scale->result = (Chain){0};
    weigh(scale, function->child[FUNCTION_BODY]);
    Chain result = scale->result;
    scale->control = caller.control;
    scale->jump = caller.jump;
    scale->result = caller.result;
    g_hash_table_remove(scale->open_calls, call->symbol);

    for (int i = 0; i < call->count && !call->ambiguous; i++)
        if (node_writes_argument(call, i))
            assign(scale, node_variable(call->child[i]), function->child[FIRST_PARAMETER + i]->symbol->chain);
    return result;
}

// Gives each parameter its argument's chain, and returns the longest.
static Chain weigh_arguments(Scale *scale, const Node *call) {
    g_autofree Chain *chains = g_new(Chain, call->count);
    Chain longest = {0};
    for (int i = 0; i < call->count; i++) longest = longer(longest, chains[i] = weigh(scale, call->child[i]));
    const Node *function = call->symbol->function;
    for (int i = 0; function && i < call->count && FIRST_PARAMETER + i < function->count; i++)
        function->child[FIRST_PARAMETER + i]->symbol->chain = chains[i];
    return longest;
}

// The name of a function is the entry's, and its parameters vary.
static Chain weigh_name(Scale *scale, const Node *name) {
    const Symbol *symbol = name->symbol;
    bool is_input = symbol->storage == STORAGE_UNIFORM || symbol->scope == SCOPE_BUILTIN;
    if (!symbol->function) return is_input ? (Chain){.varies = true} : symbol->chain;
    for (int i = FIRST_PARAMETER; i < symbol->function->count; i++)
        symbol->function->child[i]->symbol->chain = (Chain){.varies = true};
    return weigh_call(scale, name, (Chain){0});
}

// Statements.

static void weigh_variable(Scale *scale, const Node *node) {
    node->symbol->chain = weigh_children(scale, node);
    scale->operations += (node->type->kind == TYPE_ARRAY ? node->type->element : node->type)->parts;
    if (node->symbol->storage != STORAGE_CONST && node->symbol->storage != STORAGE_UNIFORM)
        count_scalars(scale, node);
}

static void weigh_jump(Scale *scale, const Node *node) {
    Chain value = weigh_children(scale, node);
    scale->jump = scale->control;
    scale->result = longer(scale->result, longer(value, scale->control));
}

// The arms exclude one another, so their chains do not add up. In a switch, each ends with a jump.
static void weigh_arms(Scale *scale, const Node *branch) {
    g_autoptr(GArray) undone = g_array_new(false, false, sizeof(Note));
    guint mark = scale->earlier->len;
    const Node *arms = branch->kind == NODE_IF ? branch : branch->child[1];
    for (int i = arms == branch; i < arms->count; i++) {
        weigh(scale, arms->child[i]);
        if (arms == branch || arms->child[i]->kind == NODE_JUMP || i + 1 == arms->count)
            undo(scale, mark, undone);
    }
    for (guint i = 0; i < undone->len; i++) {
        Note note = g_array_index(undone, Note, i);
        if (note.chain.length >= note.variable->chain.length)
            assign(scale, note.variable, extended(note.chain, 1));
    }
}

static void weigh_branch(Scale *scale, const Node *node) {
    Chain outer = scale->control, condition = weigh(scale, node->child[0]);
    int before = scale->operations;
    guint mark = scale->earlier->len;
    scale->control = longer(extended(outer, 1), (Chain){.varies = condition.varies});
    weigh_arms(scale, node);
    if (condition.varies && scale->operations - before > LARGEST_FLATTENED_BRANCH)
        cut_chains(scale, mark);
    else
        for (guint i = mark; i < scale->earlier->len; i++) {
            Symbol *chosen = g_array_index(scale->earlier, Note, i).variable;
            chosen->chain = longer(chosen->chain, extended(condition, 1));
        }
    scale->control = longer(outer, scale->jump); // what follows a jump is in an "else", to the driver
}

static bool runs_through_array(const Node *node, const void *counter) {
    if (node->kind != NODE_INDEX || node->child[1]->kind != NODE_NAME) return false;
    const Symbol *index = node->child[1]->symbol;
    return index == counter && index->bound == type_length(node->child[0]->type);
}

static bool is_jump(const Node *node, const void *unused G_GNUC_UNUSED) { return node->kind == NODE_JUMP; }

// A guess from "int i = -1; i < 8" and the like. Any other loop may turn out to be the worst, once inlined.
static int trips_of(const Node *loop) {
    const Node *start = loop->child[LOOP_START], *condition = loop->child[LOOP_CONDITION];
    int first, last;
    if (condition && glsl_evaluate(condition, &last) && !last) return 1; // a macro's do ... while (false)
    const Node *counter =
        start && start->kind == NODE_STATEMENTS && start->count == 1 ? start->child[0] : NULL;
    if (!counter || counter->kind != NODE_VARIABLE || !counter->child[0]) return MOST_UNROLLED_TRIPS;
    if (!condition || condition->kind != NODE_BINARY || *condition->text != '<') return MOST_UNROLLED_TRIPS;
    if (!glsl_evaluate(counter->child[0], &first) || !glsl_evaluate(condition->child[1], &last))
        return MOST_UNROLLED_TRIPS;
    return (int)CLAMP((gint64)last - first + 1, 1, MOST_UNROLLED_TRIPS);
}

// Mesa unrolls a loop of few trips if the result is small, or if it runs through a whole array.
static void weigh_loop(Scale *scale, const Node *loop) {
    const Node *condition = loop->child[LOOP_CONDITION];
    const Symbol *counter = node_is(condition, NODE_BINARY, "<") ? node_variable(condition->child[0]) : NULL;
    bool is_counted = counter && counter->bound > 0;
    int trips = is_counted ? counter->bound : trips_of(loop), before = scale->operations;
    Scale outside = *scale;
    guint mark = scale->earlier->len;
    weigh_children(scale, loop);
    bool is_small = (gint64)(scale->operations - before) * trips <= LARGEST_UNROLLED_LOOP;
    bool unrolls =
        trips <= MOST_UNROLLED_TRIPS && (is_small || (is_counted && !node_any(loop, is_jump, NULL) &&
                                                      node_any(loop, runs_through_array, counter)));
    while (unrolls && --trips > 0) weigh_children(scale, loop);
    if (!unrolls) cut_chains(scale, mark);
    scale->control = outside.control;
    scale->jump = outside.jump;
}

static Chain weigh_by_kind(Scale *scale, const Node *node) {
    switch (node->kind) {
    case NODE_NAME: return weigh_name(scale, node);
    case NODE_CALL: return weigh_call(scale, node, weigh_arguments(scale, node));
    case NODE_GROUP: return weigh_children(scale, node);
    case NODE_EXPRESSION:
    case NODE_STATEMENTS:
    case NODE_BLOCK: weigh_children(scale, node); break;
    case NODE_VARIABLE: weigh_variable(scale, node); break;
    case NODE_JUMP: weigh_jump(scale, node); break;
    case NODE_IF:
    case NODE_SWITCH: weigh_branch(scale, node); break;
    case NODE_LOOP:
    case NODE_DO: weigh_loop(scale, node); break;
    case NODE_FUNCTION: break; // it counts where it is called
    default: return weigh_operation(scale, node);
    }
    return (Chain){0};
}

// Returns the chain that leads to the node's value.
static Chain weigh(Scale *scale, const Node *node) {
    if (!node || scale->space->failed) return (Chain){0};
    if (++scale->operations > MOST_OPERATIONS)
        workspace_refuse(scale->space, node->origin,
                         "the shader has over %d operations once its calls are inlined", MOST_OPERATIONS);
    if (++scale->depth > DEEPEST_INLINING)
        workspace_refuse(scale->space, node->origin, "calls, statements and operators nest over %d deep",
                         DEEPEST_INLINING);
    Chain chain = weigh_by_kind(scale, node);
    scale->depth--;
    if (node->constant) return (Chain){0};
    if (longer(chain, scale->control).length > LONGEST_CHAIN)
        workspace_refuse(scale->space, node->origin,
                         "a value depends on a chain of over %d operations; use a loop", LONGEST_CHAIN);
    return chain;
}

void analyse_weight(Tree *tree) {
    g_autoptr(GHashTable) open_calls = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) earlier = g_array_new(false, false, sizeof(Note));
    Scale scale = {.space = tree->space, .open_calls = open_calls, .earlier = earlier};
    weigh(&scale, tree->root);
}
