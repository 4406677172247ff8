#include "glsl/parser/parser.h"
#include "glsl/typing.h"

// Loosest first.
static const char *const binary_operators[] = {
    " || ", " ^^ ", " && ", " | ", " ^ ", " & ", " == != ", " < > <= >= ", " << >> ", " + - ", " * / % ",
};

static void check_chain(Parser *p, int length) {
    if (length > LONGEST_OPERATOR_CHAIN)
        parser_refuse(p, "an expression has over %d operators in one chain", LONGEST_OPERATOR_CHAIN);
}

static Node *finish(Parser *p, Node *node) {
    for (int i = 0; i < node->count; i++) node->height = (short)MAX(node->height, node->child[i]->height + 1);
    check_chain(p, node->height);
    typing_deduce(node);
    return node;
}

// An expression that has the text and the line of `token`.
#define EXPRESSION(p, token, ...)                                                                            \
    finish(p, node_new((p)->space, (Node){__VA_ARGS__, .text = (token)->text, .origin = (token)->origin}))

// Follows a rule that leads back to its caller with no bracket between.
static Node *descend(Parser *p, Node *(*rule)(Parser *p)) {
    check_chain(p, ++p->expression_depth);
    Node *node = rule(p);
    p->expression_depth--;
    return node;
}

static Node *parse_arguments(Parser *p, Node call) {
    guint first = p->pending->len;
    parser_expect(p, "(");
    if (parser_at(p, "void") && token_is(p->next + 1, ")")) parser_take(p);
    if (!parser_at(p, ")")) {
        do g_ptr_array_add(p->pending, parse_assignment(p));
        while (parser_accept(p, ","));
    }
    parser_expect(p, ")");
    return parser_gather(p, first, call);
}

static Node *parse_constructor(Parser *p, const Type *type) {
    const Origin *origin = parser_take(p)->origin;
    type = parse_array_brackets(p, type);
    Node *node = parse_arguments(p, (Node){NODE_CONSTRUCTOR, .type = type, .origin = origin});
    if (type->kind == TYPE_ARRAY && !type->written_length)
        node->type = WORKSPACE_NEW(p->space, Type, .kind = TYPE_ARRAY, .element = type->element,
                                   .length = node->count);
    return finish(p, node);
}

static Node *parse_name(Parser *p) {
    const Type *type = scope_find_type(p, p->next);
    if (type) return parse_constructor(p, type);
    const Token *name = scope_find(p, p->next->text) ? parser_take(p) : parser_expect_name(p);
    Symbol *named = scope_resolve(p, name);
    if (!parser_at(p, "(")) return node_naming(p->space, named, name->origin);
    Node *call = parse_arguments(p, (Node){NODE_CALL, .text = name->text, .origin = name->origin});
    typing_resolve_call(call, named, p->tree->is_desktop);
    if (call->kind == NODE_CALL && named->kind == SYMBOL_VARIABLE && named->type->kind != TYPE_UNKNOWN)
        workspace_refuse(p->space, name->origin, "'%s' is not a function", name->text);
    return finish(p, call);
}

static Node *parse_primary(Parser *p) {
    const Token *token = p->next;
    if (parser_accept(p, "(")) {
        Node *inside = parse_expression(p);
        parser_expect(p, ")");
        return EXPRESSION(p, token, NODE_GROUP, CHILDREN(inside));
    }
    bool is_literal = token->kind == TOKEN_NUMBER || parser_at(p, "true") || parser_at(p, "false");
    if (!is_literal && token->kind == TOKEN_WORD) return parse_name(p);
    if (!is_literal) parser_refuse_token(p, "an expression");
    parser_take(p);
    return EXPRESSION(p, token, NODE_LITERAL);
}

static Node *parse_field(Parser *p, Node *whole) {
    if (p->next->kind != TOKEN_WORD) parser_refuse_token(p, "a name");
    const Token *name = parser_take(p);
    if (token_is(name, "length") && parser_accept(p, "(")) {
        parser_expect(p, ")");
        return EXPRESSION(p, name, NODE_LENGTH, CHILDREN(whole));
    }
    Token field = {type_field_spelling(p->space, name->text), .origin = name->origin};
    return EXPRESSION(p, &field, NODE_FIELD, CHILDREN(whole));
}

static Node *parse_postfix(Parser *p) {
    for (Node *node = parse_primary(p);;) {
        const Token *mark = p->next;
        if (parser_accept(p, "[")) {
            Node *index = parse_expression(p);
            parser_expect(p, "]");
            node = EXPRESSION(p, mark, NODE_INDEX, CHILDREN(node, index));
        } else if (parser_accept(p, ".")) {
            node = parse_field(p, node);
        } else if (parser_accept(p, "++") || parser_accept(p, "--")) {
            node = EXPRESSION(p, mark, NODE_POSTFIX, CHILDREN(node));
        } else {
            return node;
        }
    }
}

static bool at_mark(const Parser *p, const char *marks) {
    return p->next->kind == TOKEN_MARK && !token_is_mark(p->next, "(),;") && word_among(p->next->text, marks);
}

static Node *parse_prefix(Parser *p) {
    if (!at_mark(p, " + - ! ~ ++ -- ")) return parse_postfix(p);
    const Token *mark = parser_take(p);
    Node *operand = descend(p, parse_prefix);
    return EXPRESSION(p, mark, NODE_PREFIX, CHILDREN(operand));
}

// -1 if no binary operator is next.
static int tightness(const Parser *p) {
    int level = G_N_ELEMENTS(binary_operators) - 1;
    while (level >= 0 && !at_mark(p, binary_operators[level])) level--;
    return level;
}

static Node *parse_binary(Parser *p, int loosest) {
    Node *left = parse_prefix(p);
    for (int level; (level = tightness(p)) >= loosest;) {
        const Token *mark = parser_take(p);
        check_chain(p, ++p->expression_depth);
        Node *right = parse_binary(p, level + 1);
        p->expression_depth--;
        left = EXPRESSION(p, mark, NODE_BINARY, CHILDREN(left, right));
    }
    return left;
}

Node *parse_assignment(Parser *p) {
    Node *left = parse_binary(p, 0);
    const Token *mark = p->next;
    if (parser_accept(p, "?")) {
        Node *chosen = descend(p, parse_expression);
        parser_expect(p, ":");
        Node *otherwise = descend(p, parse_assignment);
        return EXPRESSION(p, mark, NODE_CHOICE, CHILDREN(left, chosen, otherwise));
    }
    if (!at_mark(p, " = += -= *= /= %= <<= >>= &= |= ^= ")) return left;
    parser_take(p);
    Node *right = descend(p, parse_assignment);
    return EXPRESSION(p, mark, NODE_ASSIGNMENT, CHILDREN(left, right));
}

Node *parse_expression(Parser *p) {
    Node *node = parse_assignment(p);
    if (!parser_at(p, ",")) return node;
    guint first = p->pending->len;
    g_ptr_array_add(p->pending, node);
    while (parser_accept(p, ",")) g_ptr_array_add(p->pending, parse_assignment(p));
    return finish(p, parser_gather(p, first, (Node){NODE_SEQUENCE, .origin = node->origin}));
}

Node *parse_initialiser(Parser *p) {
    const Origin *origin = p->next->origin;
    if (!parser_accept(p, "{")) return parse_assignment(p);
    guint first = p->pending->len;
    do g_ptr_array_add(p->pending, parse_initialiser(p));
    while (parser_accept(p, ",") && !parser_at(p, "}"));
    parser_expect(p, "}");
    return finish(p, parser_gather(p, first, (Node){NODE_LIST, .origin = origin}));
}
