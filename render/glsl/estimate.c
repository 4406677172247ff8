#include "glsl/estimate.h"

#include "glsl/evaluate.h"

#include <math.h>
#include <stdint.h>

enum { MOST_STEPS = 1000 }; // a constant is worked out anew wherever it is named

// The scalar of that number, counting through all of the node's members, elements and components.
static double part_of(const Node *node, int part, int *steps);

// A scalar goes with each component of anything else.
static double operand(const Node *node, int index, int part, int *steps) {
    if (index >= node->count || type_is_matrix(node->child[index]->type)) return NAN;
    return part_of(node->child[index], type_is_scalar(node->child[index]->type) ? 0 : part, steps);
}

static double of_binary(const char *mark, double a, double b) {
    if (isnan(a) || isnan(b) || word_among(mark, " << >> ")) return NAN;
    switch (*mark) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    case '%': return fmod(a, b);
    case '<': return mark[1] ? a <= b : a < b;
    case '>': return mark[1] ? a >= b : a > b;
    case '=': return a == b;
    case '!': return a != b;
    default: return NAN;
    }
}

static double length_of(const Node *vector, int *steps) {
    double sum = 0;
    for (int i = 0; i < vector->type->rows; i++) sum += pow(part_of(vector, i, steps), 2);
    return sqrt(sum);
}

static double of_builtin(const Node *call, int part, int *steps) {
    static const struct {
        const char *name;
        double (*apply)(double);
    } functions[] = {
        {"abs", fabs},  {"floor", floor}, {"ceil", ceil}, {"round", round}, {"roundEven", rint},
        {"sqrt", sqrt}, {"trunc", trunc}, {"exp", exp},   {"exp2", exp2},   {"log", log},
        {"log2", log2}, {"sin", sin},     {"cos", cos},   {"tan", tan},
    };
    double a = operand(call, 0, part, steps);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (strcmp(call->text, functions[i].name) == 0) return functions[i].apply(a);
    if (strcmp(call->text, "radians") == 0) return a * G_PI / 180;
    if (strcmp(call->text, "normalize") == 0 && !isnan(a)) return a / length_of(call->child[0], steps);
    double b = operand(call, 1, part, steps);
    if (isnan(a) || isnan(b)) return NAN;
    if (strcmp(call->text, "min") == 0) return MIN(a, b);
    if (strcmp(call->text, "max") == 0) return MAX(a, b);
    if (strcmp(call->text, "pow") == 0) return pow(a, b);
    if (strcmp(call->text, "mod") == 0) return a - b * floor(a / b);
    double c = operand(call, 2, part, steps);
    if (strcmp(call->text, "clamp") == 0) return isnan(c) ? c : CLAMP(a, b, c);
    return strcmp(call->text, "mix") == 0 ? a + (b - a) * c : NAN;
}

static double of_constructor(const Node *node, int part, int *steps) {
    if (type_is_matrix(node->type) && node->count == 1) {
        if (!type_is_scalar(node->child[0]->type)) return NAN;
        return part / node->type->rows == part % node->type->rows ? part_of(node->child[0], 0, steps) : 0;
    }
    if (node->count == 1 && type_is_basic(node->type)) return operand(node, 0, part, steps);
    for (int i = 0; i < node->count; i++) {
        int size = type_size(node->child[i]->type);
        if (part < size) return part_of(node->child[i], part, steps);
        part -= size;
    }
    return NAN;
}

static double of_field(const Node *node, int part, int *steps) {
    static const char COMPONENTS[] = "xyzwrgbastpq";
    const Type *whole = node->child[0]->type;
    if (type_is_basic(whole))
        return operand(node, 0, (int)(strchr(COMPONENTS, node->text[part]) - COMPONENTS) % 4, steps);
    for (const Member *member = whole->members; strcmp(member->spelling, node->text) != 0; member++)
        part += type_size(member->type);
    return part_of(node->child[0], part, steps);
}

static double of_element(const Node *node, int part, int *steps) {
    double index = part_of(node->child[1], 0, steps);
    if (!(index >= 0 && index < type_length(node->child[0]->type))) return NAN;
    return part_of(node->child[0], (int)index * type_size(node->type) + part, steps);
}

static double by_kind(const Node *node, int part, int *steps) {
    switch (node->kind) {
    case NODE_LITERAL: return g_ascii_strtod(node->text, NULL);
    case NODE_NAME: return node->symbol->initial ? part_of(node->symbol->initial, part, steps) : NAN;
    case NODE_GROUP: return part_of(node->child[0], part, steps);
    case NODE_PREFIX:
        return word_among(node->text, " + - ") ? of_binary(node->text, 0, operand(node, 0, part, steps))
                                               : NAN;
    case NODE_BINARY:
        return of_binary(node->text, operand(node, 0, part, steps), operand(node, 1, part, steps));
    case NODE_CHOICE: {
        double holds = part_of(node->child[0], 0, steps);
        return isnan(holds) ? NAN : part_of(node->child[holds != 0 ? 1 : 2], part, steps);
    }
    case NODE_INDEX: return of_element(node, part, steps);
    case NODE_FIELD: return of_field(node, part, steps);
    case NODE_LENGTH: return node->child[0]->type->most_length ? node->child[0]->type->most_length : NAN;
    case NODE_BUILTIN: return of_builtin(node, part, steps);
    case NODE_CONSTRUCTOR: return of_constructor(node, part, steps);
    default: return NAN;
    }
}

static double part_of(const Node *node, int part, int *steps) {
    if (++*steps > MOST_STEPS || !node->constant || part >= type_size(node->type)) return NAN;
    int whole;
    if (glsl_evaluate(node, &whole)) return node->type->kind == TYPE_UINT ? (double)(uint32_t)whole : whole;
    double value = by_kind(node, part, steps);
    if (node->type->kind == TYPE_FLOAT) return (float)value;
    if (node->type->kind == TYPE_BOOL) return isnan(value) ? value : value != 0;
    return type_is_basic(node->type) ? trunc(value) : value;
}

double glsl_estimate(const Node *node) {
    return type_is_scalar(node->type) ? part_of(node, 0, &(int){0}) : NAN;
}

double glsl_estimate_part(const Node *node, const Type *type, int part) {
    if (node->kind != NODE_LIST) return part_of(node, part, &(int){0});
    for (int i = 0; i < node->count; i++) {
        const Type *inner = i < type->member_count ? type->members[i].type : type_element(type);
        if (part < type_size(inner)) return glsl_estimate_part(node->child[i], inner, part);
        part -= type_size(inner);
    }
    return NAN;
}
