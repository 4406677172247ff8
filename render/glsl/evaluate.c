#include "glsl/evaluate.h"

#include <stdint.h>

// Wide enough never to overflow; the caller wraps the result.
static int64_t apply(const char *mark, int64_t a, int64_t b) {
    bool doubled = mark[1] == mark[0], or_equal = mark[1] == '=';
    switch (mark[0]) {
    case '|': return doubled ? a || b : a | b;
    case '&': return doubled ? a && b : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return doubled ? (int64_t)((uint64_t)a << (b & 31)) : a < b + or_equal;
    case '>': return doubled ? a >> (b & 31) : a + or_equal > b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return (int64_t)((uint64_t)a * (uint64_t)b);
    case '/': return b ? a / b : 0;
    default: return b ? a % b : 0;
    }
}

static bool evaluate_literal(const char *text, int *value) {
    char *suffix;
    *value = (int)g_ascii_strtoull(text, &suffix, 0) + (strcmp(text, "true") == 0);
    return !*suffix || word_among(suffix, " u U ") || word_among(text, " true false ");
}

static bool evaluate_prefix(const Node *node, int *value) {
    if (node_is_step(node) || !glsl_evaluate(node->child[0], value)) return false;
    char mark = *node->text;
    *value = mark == '-' ? (int)-(int64_t)*value : mark == '!' ? !*value : mark == '~' ? ~*value : *value;
    return true;
}

static bool evaluate_binary(const Node *node, int *value) {
    int a, b = 0;
    if (!glsl_evaluate(node->child[0], &a)) return false;
    bool decided = strcmp(node->text, a ? "||" : "&&") == 0;
    if (!decided && !glsl_evaluate(node->child[1], &b)) return false;
    if (b == 0 && word_among(node->text, " / % ")) return false;
    bool is_unsigned = node->child[0]->type->kind == TYPE_UINT ||
                       (node->child[1]->type->kind == TYPE_UINT && !word_among(node->text, " << >> "));
    *value = (int)(is_unsigned ? apply(node->text, (uint32_t)a, (uint32_t)b) : apply(node->text, a, b));
    return true;
}

bool glsl_evaluate(const Node *node, int *value) {
    if (node->type->kind == TYPE_FLOAT || node->type->rows > 1) return false;
    switch (node->kind) {
    case NODE_LITERAL: return evaluate_literal(node->text, value);
    case NODE_NAME: *value = node->symbol->value; return node->symbol->has_value;
    case NODE_GROUP: return glsl_evaluate(node->child[0], value);
    case NODE_PREFIX: return evaluate_prefix(node, value);
    case NODE_BINARY: return evaluate_binary(node, value);
    case NODE_CHOICE:
        return glsl_evaluate(node->child[0], value) && glsl_evaluate(node->child[*value ? 1 : 2], value);
    case NODE_LENGTH: return (*value = type_length(node->child[0]->type)) > 0;
    case NODE_CONSTRUCTOR:
        if (node->count != 1 || !type_is_scalar(node->type) || !glsl_evaluate(node->child[0], value))
            return false;
        if (node->type->kind == TYPE_BOOL) *value = *value != 0;
        return true;
    default: return false;
    }
}
