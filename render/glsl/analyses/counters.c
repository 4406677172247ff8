// Only the plainest form is recognised: `for (int i = 0; i < COUNT; i++)`. Widening it would have drivers
// unroll more loops, which changes the last bits of pictures that users have stored.
#include "glsl/analyses/analyses.h"
#include "glsl/evaluate.h"

enum { LARGEST_BOUND = 1 << 24 }; // so that no step overflows

static bool names(const Node *node, const Symbol *symbol) {
    return node->kind == NODE_NAME && node->symbol == symbol;
}

static bool is_elaborate(const Node *node, const void *unused G_GNUC_UNUSED) {
    if (node->kind == NODE_NAME) return node->symbol->scope != SCOPE_GLOBAL;
    return node->kind == NODE_CONSTRUCTOR || node->kind == NODE_LENGTH || node->kind == NODE_CHOICE;
}

// -1 unless it is arithmetic on numbers and the shader's global constants.
static int plain_count(const Node *node) {
    int value;
    bool known = glsl_evaluate(node, &value) && !node_any(node, is_elaborate, NULL);
    return known && value >= 0 && value <= LARGEST_BOUND ? value : -1;
}

static bool raises(const Node *node, const void *counter) {
    if (node->count == 0 || !names(node->child[0], counter)) return false;
    if (node_is_step(node)) return *node->text == '+';
    return node_is(node, NODE_ASSIGNMENT, "+=") && plain_count(node->child[1]) >= 0;
}

static bool indexes_by(const Node *node, const void *counter) {
    return node->kind == NODE_INDEX && names(node->child[1], counter);
}

static Node *note_counter(Tree *tree G_GNUC_UNUSED, Node *loop) {
    if (loop->kind != NODE_LOOP) return loop;
    const Node *start = loop->child[LOOP_START], *condition = loop->child[LOOP_CONDITION];
    if (!start || start->kind != NODE_STATEMENTS || start->count != 1) return loop;
    const Node *declaration = start->child[0], *step = loop->child[LOOP_STEP];
    if (declaration->type != type_scalar(TYPE_INT)) return loop;

    Symbol *counter = declaration->symbol;
    bool starts_in_range = !declaration->child[0] || plain_count(declaration->child[0]) >= 0;
    bool only_rises = counter->writes == 1 && node_any(step, raises, counter);
    // In the step itself, the counter may already be past the bound.
    if (!starts_in_range || !only_rises || node_any(step, indexes_by, counter)) return loop;
    if (node_is(condition, NODE_BINARY, "<") && names(condition->child[0], counter))
        counter->bound = MAX(plain_count(condition->child[1]), 0);
    return loop;
}

void analyse_counters(Tree *tree) { tree_rewrite(tree, note_counter); }
