// A browser works out acos(-1.) exactly, where drivers use a rough polynomial.
#include "glsl/rewrites/rewrites.h"

#include <math.h>

static float radians(float degrees) { return degrees * (float)(G_PI / 180); }

static const struct {
    const char *name;
    float (*apply)(float);
} functions[] = {
    {"abs", fabsf}, {"sqrt", sqrtf}, {"exp", expf},   {"log", logf},   {"radians", radians}, {"sin", sinf},
    {"cos", cosf},  {"tan", tanf},   {"asin", asinf}, {"acos", acosf}, {"atan", atanf},
};

// NaN for anything but arithmetic on floats that are written out.
static float value_of(const Node *node);

static float value_of_call(const Node *call) {
    if (call->count == 2 && strcmp(call->text, "atan") == 0)
        return atan2f(value_of(call->child[0]), value_of(call->child[1]));
    for (size_t i = 0; call->count == 1 && i < G_N_ELEMENTS(functions); i++)
        if (strcmp(call->text, functions[i].name) == 0) return functions[i].apply(value_of(call->child[0]));
    return NAN;
}

static float value_of_binary(const Node *node) {
    float a = value_of(node->child[0]), b = value_of(node->child[1]);
    switch (*node->text) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    default: return NAN;
    }
}

static float value_of_conversion(const Node *from) {
    if (from->kind != NODE_LITERAL || from->type->kind == TYPE_FLOAT) return value_of(from);
    guint32 bits = (guint32)g_ascii_strtoull(from->text, NULL, 0);
    if (from->type->kind == TYPE_INT) return (float)(gint32)bits;
    return from->type->kind == TYPE_UINT ? (float)bits : NAN;
}

static float value_of(const Node *node) {
    if (!node->constant || node->type != type_scalar(TYPE_FLOAT)) return NAN;
    switch (node->kind) {
    case NODE_LITERAL: return (float)g_ascii_strtod(node->text, NULL);
    case NODE_GROUP: return value_of(node->child[0]);
    case NODE_PREFIX: return node_is(node, NODE_PREFIX, "-") ? -value_of(node->child[0]) : NAN;
    case NODE_BINARY: return value_of_binary(node);
    case NODE_BUILTIN: return value_of_call(node);
    case NODE_CONSTRUCTOR: return node->count == 1 ? value_of_conversion(node->child[0]) : NAN;
    default: return NAN;
    }
}

static Node *fold_arc(Tree *tree, Node *node) {
    if (node->kind != NODE_BUILTIN || !word_among(node->text, " asin acos atan ")) return node;
    float value = value_of(node);
    if (isnan(value)) return node;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    Node literal = {NODE_LITERAL, .type = node->type, .origin = node->origin, .constant = true};
    literal.text = workspace_printf(tree->space, "%s", g_ascii_formatd(digits, sizeof digits, "%.9e", value));

    // In brackets, since it may be negative.
    Node *number = node_new(tree->space, literal);
    node->kind = NODE_GROUP;
    node->child[0] = number;
    node->count = 1;
    return node;
}

void rewrite_arcs(Tree *tree) { tree_rewrite(tree, fold_arc); }
