#include "glsl/typing.h"

#include "glsl/builtins.h"

// Operators.

static const Type *literal_type(const char *text) {
    if (g_ascii_isalpha(*text)) return type_scalar(TYPE_BOOL);
    if (strpbrk(text, "lL")) return &type_unknown; // a double
    if (strpbrk(text, ".eEfF") && !strpbrk(text, "xX")) return type_scalar(TYPE_FLOAT);
    return type_scalar(strpbrk(text, "uU") ? TYPE_UINT : TYPE_INT);
}

// A scalar goes with each component of anything else.
static const Type *combined_type(const Type *a, const Type *b) {
    if (!type_is_basic(a) || !type_is_basic(b)) return &type_unknown;
    const Type *shape = type_is_scalar(a) ? b : a;
    return type_matrix(MAX(a->kind, b->kind), shape->columns, shape->rows);
}

static const Type *product_type(const Type *a, const Type *b) {
    if (type_is_matrix(a) && b->rows > 1) return type_matrix(TYPE_FLOAT, b->columns, a->rows);
    if (type_is_matrix(b) && a->rows > 1) return type_vector(TYPE_FLOAT, b->columns);
    return combined_type(a, b);
}

static const Type *binary_type(const char *mark, const Type *a, const Type *b) {
    if (word_among(mark, " < > <= >= == != && || ^^ ")) return type_scalar(TYPE_BOOL);
    if (word_among(mark, " << >> ")) return a;
    return *mark == '*' ? product_type(a, b) : combined_type(a, b);
}

static const Type *type_of(const Node *node) {
    if (node->kind == NODE_LITERAL) return literal_type(node->text);
    if (node->count == 0) return node->type;
    const Type *first = node->child[0]->type, *last = node->child[node->count - 1]->type;
    switch (node->kind) {
    case NODE_GROUP:
    case NODE_PREFIX:
    case NODE_POSTFIX:
    case NODE_ASSIGNMENT: return first;
    case NODE_BINARY: return binary_type(node->text, first, last);
    case NODE_CHOICE: return type_converts(node->child[1]->type, last) ? last : node->child[1]->type;
    case NODE_SEQUENCE: return last;
    case NODE_INDEX: return type_element(first);
    case NODE_FIELD: return type_of_field(first, node->text);
    case NODE_LENGTH: return type_scalar(TYPE_INT);
    default: return node->type;
    }
}

static bool is_constant(const Node *node) {
    if (node->kind == NODE_LENGTH) return true;
    if (node->kind == NODE_CALL || node->kind == NODE_SEQUENCE) return false;
    for (int i = 0; i < node->count; i++)
        if (!node->child[i]->constant) return false;
    return node->kind != NODE_BUILTIN || builtin_is_constant(builtin_named(node->text));
}

void typing_deduce(Node *node) {
    node->type = type_of(node);
    node->constant = is_constant(node);
    bool assigns = node->kind == NODE_ASSIGNMENT || node_is_step(node);
    for (int i = 0; i < node->count; i++) {
        Symbol *written =
            (assigns && i == 0) || node_writes_argument(node, i) ? node_variable(node->child[i]) : NULL;
        if (written) written->writes++;
    }
}

// Calls.

Symbol *typing_next_overload(const Symbol *function) {
    return function->hidden && function->hidden->kind == SYMBOL_FUNCTION ? function->hidden : NULL;
}

static bool accepts(const Node *function, Node *const *arguments, int count,
                    bool (*fits)(const Type *given, const Type *wanted)) {
    if (function->count != FIRST_PARAMETER + count) return false;
    for (int i = 0; i < count; i++)
        if (!fits(arguments[i]->type, function->child[FIRST_PARAMETER + i]->type)) return false;
    return true;
}

Symbol *typing_find_overload(Symbol *named, Node *const *arguments, int count) {
    if (named && named->kind != SYMBOL_FUNCTION) return NULL;
    while (named && !accepts(named->function, arguments, count, type_equals))
        named = typing_next_overload(named);
    return named;
}

static bool resolve_builtin(Node *call, bool overloaded, bool is_desktop) {
    const Builtin *builtin = builtin_named(call->text);
    if (!builtin || (builtin_needs_desktop(call->text) && !is_desktop)) return false;
    call->type = builtin_result(builtin, call);
    if (overloaded && call->type->kind == TYPE_UNKNOWN) return false;
    call->kind = NODE_BUILTIN;
    call->text = builtin_spelling(call->text);

    // An offset is the last argument, unless a bias follows it.
    if (!g_str_has_suffix(call->text, "Offset") || call->count < 3 || strstr(call->text, "Gather"))
        return true;
    bool may_have_bias = word_among(call->text, " textureOffset textureProjOffset ");
    call->child[may_have_bias ? 2 : call->count - 1]->must_be_constant = true;
    return true;
}

void typing_resolve_call(Node *call, Symbol *named, bool is_desktop) {
    bool is_function = named->kind == SYMBOL_FUNCTION;
    Symbol *exact = typing_find_overload(named, call->child, call->count);
    if (!exact && resolve_builtin(call, is_function, is_desktop)) return;

    call->symbol = exact ? exact : named;
    int fitting = exact != NULL;
    for (Symbol *each = is_function && !exact ? named : NULL; each; each = typing_next_overload(each))
        if (accepts(each->function, call->child, call->count, type_converts) && fitting++ == 0)
            call->symbol = each;
    call->ambiguous = fitting != 1;
    call->type = fitting > 0 ? call->symbol->type : &type_unknown;
    call->symbol->mentions++;
}
