#include "glsl/parser/parser.h"

static Node *parse_statement(Parser *p);

// A statement that has the text and the line of `token`.
#define STATEMENT(p, token, ...)                                                                             \
    node_new((p)->space, (Node){__VA_ARGS__, .text = (token)->text, .origin = (token)->origin})

Node *parse_block(Parser *p) {
    const Origin *origin = p->next->origin;
    guint first = p->pending->len;
    parser_expect(p, "{");
    scope_open(p);
    while (!parser_at_end(p) && !parser_accept(p, "}")) g_ptr_array_add(p->pending, parse_statement(p));
    scope_close(p);
    return parser_gather(p, first, (Node){NODE_BLOCK, .origin = origin});
}

// What an `if` or a loop governs has a scope of its own, even without braces.
static Node *parse_governed(Parser *p) {
    scope_open(p);
    Node *statement = parse_statement(p);
    scope_close(p);
    if (statement->kind == NODE_STATEMENTS) statement->kind = NODE_BLOCK;
    return statement;
}

static Node *parse_bracketed(Parser *p, Node *(*rule)(Parser *p)) {
    parser_expect(p, "(");
    Node *inside = rule(p);
    parser_expect(p, ")");
    return inside;
}

// NULL if `end` comes at once.
static Node *parse_until(Parser *p, Node *(*rule)(Parser *p), const char *end) {
    Node *node = parser_at(p, end) ? NULL : rule(p);
    parser_expect(p, end);
    return node;
}

// A declaration or an expression, with its semicolon.
static Node *parse_simple(Parser *p) {
    const Token *start = p->next;
    if (parser_at_declaration(p)) {
        guint first = p->pending->len;
        parse_declaration(p);
        return parser_gather(p, first, (Node){NODE_STATEMENTS, .origin = start->origin});
    }
    Node *expression = parse_until(p, parse_expression, ";");
    return STATEMENT(p, start, NODE_EXPRESSION, CHILDREN(expression));
}

// Each of these is called once its keyword has been taken.

static Node *parse_if(Parser *p, const Token *keyword) {
    Node *condition = parse_bracketed(p, parse_expression);
    Node *chosen = parse_governed(p);
    Node *otherwise = parser_accept(p, "else") ? parse_governed(p) : NULL;
    return STATEMENT(p, keyword, NODE_IF, CHILDREN(condition, chosen, otherwise));
}

static Node *parse_switch(Parser *p, const Token *keyword) {
    Node *subject = parse_bracketed(p, parse_expression);
    Node *cases = parse_block(p);
    return STATEMENT(p, keyword, NODE_SWITCH, CHILDREN(subject, cases));
}

static Node *parse_label(Parser *p, const Token *keyword) {
    Node *value = token_is(keyword, "case") ? parse_expression(p) : NULL;
    if (value) value->must_be_constant = true;
    parser_expect(p, ":");
    return STATEMENT(p, keyword, NODE_LABEL, CHILDREN(value));
}

static Node *parse_for(Parser *p, const Token *keyword) {
    scope_open(p);
    parser_expect(p, "(");
    Node *start = parser_accept(p, ";") ? NULL : parse_simple(p);
    Node *condition = parse_until(p, parse_condition, ";");
    Node *step = parse_until(p, parse_expression, ")");
    Node *body = parse_governed(p);
    scope_close(p);
    return STATEMENT(p, keyword, NODE_LOOP, CHILDREN(start, condition, step, body));
}

static Node *parse_while(Parser *p, const Token *keyword) {
    scope_open(p);
    Node *condition = parse_bracketed(p, parse_condition);
    Node *body = parse_governed(p);
    scope_close(p);
    return STATEMENT(p, keyword, NODE_LOOP, CHILDREN(NULL, condition, NULL, body));
}

static Node *parse_do(Parser *p, const Token *keyword) {
    Node *body = parse_governed(p);
    parser_expect(p, "while");
    Node *condition = parse_bracketed(p, parse_expression);
    parser_expect(p, ";");
    return STATEMENT(p, keyword, NODE_DO, CHILDREN(NULL, condition, NULL, body));
}

static Node *parse_jump(Parser *p, const Token *keyword) {
    Node *value = token_is(keyword, "return") && !parser_at(p, ";") ? parse_expression(p) : NULL;
    parser_expect(p, ";");
    return STATEMENT(p, keyword, NODE_JUMP, CHILDREN(value));
}

static const struct {
    const char *keywords;
    Node *(*parse)(Parser *p, const Token *keyword);
} rules[] = {
    {" if ", parse_if},       {" for ", parse_for},       {" return break continue discard ", parse_jump},
    {" while ", parse_while}, {" switch ", parse_switch}, {" case default ", parse_label},
    {" do ", parse_do},
};

static Node *parse_by_first_token(Parser *p) {
    if (parser_at(p, "{")) return parse_block(p);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (parser_at_keyword(p, rules[i].keywords)) return rules[i].parse(p, parser_take(p));
    if (parser_at(p, "else")) parser_refuse(p, "this 'else' has no 'if'");
    return parse_simple(p);
}

static Node *parse_statement(Parser *p) {
    if (++p->statement_depth > DEEPEST_NESTING)
        parser_refuse(p, "statements nest over %d deep", DEEPEST_NESTING);
    Node *statement = parse_by_first_token(p);
    p->statement_depth--;
    return statement;
}
