// What the parts of the parser share. It descends recursively, a function for each rule of the grammar.
// After a failure there seem to be no more tokens, so every rule ends by itself and none needs to check.
#pragma once

#include "glsl/tree.h"

typedef struct {
    Tree *tree;
    Workspace *space;
    const Token *next;
    GHashTable *visible; // each name's innermost Symbol
    GPtrArray *declared; // the Symbols of all open scopes, in order
    int scope;
    GPtrArray *pending; // the children read so far, of all the nodes that are not yet whole
    int statement_depth, expression_depth, array_depth;
} Parser;

// Tokens: parser.c.

static inline bool parser_at(const Parser *p, const char *text) { return token_is(p->next, text); }
static inline bool parser_at_end(const Parser *p) { return p->next->kind == TOKEN_END; }
const Token *parser_take(Parser *p);
bool parser_accept(Parser *p, const char *text);
void parser_expect(Parser *p, const char *text);
const Token *parser_expect_name(Parser *p);

// Both fail at the next token. The second says what was `wanted` in its place.
void parser_refuse(Parser *p, const char *format, ...) G_GNUC_PRINTF(2, 3);
void parser_refuse_token(Parser *p, const char *wanted);

// Gives `node` the children that were added to `pending` since it had the length `first`.
Node *parser_gather(Parser *p, guint first, Node node);

// Scopes: scopes.c.

// Declares what GLSL itself does.
void scopes_start(Parser *p);
static inline void scope_open(Parser *p) { p->scope++; }
void scope_close(Parser *p);

// Gives `symbol` its spelling and its place in the innermost scope. Its name may be NULL.
Symbol *scope_declare(Parser *p, Symbol symbol);
Symbol *scope_find(const Parser *p, const char *name);

// The same, but a name that was never declared gets a Symbol of unknown type.
Symbol *scope_resolve(Parser *p, const Token *name);

// The type that a token names; NULL if it is anything else.
const Type *scope_find_type(const Parser *p, const Token *token);

// Whether the next token is one of `keywords`. Those that came with GLSL ES 3.00 may be an older shader's names.
bool parser_at_keyword(const Parser *p, const char *keywords);

// The grammar: expressions.c, declarations.c and statements.c.

Node *parse_expression(Parser *p);
Node *parse_assignment(Parser *p); // an expression with no comma
Node *parse_initialiser(Parser *p);

bool parser_at_declaration(const Parser *p);
const Type *parse_array_brackets(Parser *p, const Type *element); // if there are any
void parse_declaration(Parser *p);                                // adds a node for each name to `pending`
Node *parse_condition(Parser *p);                                 // a loop's, which may declare a variable

Node *parse_block(Parser *p);
