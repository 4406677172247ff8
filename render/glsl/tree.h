// A shader as a tree, in which every expression has its type and every name its declaration.
#pragma once

#include "glsl/types.h"

typedef struct Node Node;

typedef enum { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_TYPE } SymbolKind;

typedef enum {
    STORAGE_PLAIN,
    STORAGE_CONST,
    STORAGE_UNIFORM,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_INOUT,
} Storage;

// Operations that depend on one another.
typedef struct {
    int length;
    bool varies; // the compiler will not know its result, even after inlining
} Chain;

// What a `layout(...)` says.
typedef struct {
    int location;
    bool has_binding;
    int binding;
    bool origin_upper_left, pixel_center_integer;
} Layout;

// Something that was declared. No two that are in scope together have one spelling, overloads apart, so a
// rewrite may name any of them without fear of its being hidden.
typedef struct Symbol {
    SymbolKind kind;
    const char *name, *spelling; // for the author, and for the driver
    const Type *type;            // of a function, its result's
    const Origin *origin;
    Storage storage;
    Layout layout;
    bool is_block;         // an interface block's name, so its members are known by their own
    bool is_unfed;         // an input that only a vertex shader could give a value
    int scope;             // how deep it was declared: one of the SCOPEs, or more
    struct Symbol *hidden; // the one that had this name before; for a function, that may be an overload
    const Node *function;  // its definition, or else its prototype

    bool constant;  // the compiler knows its value
    bool has_value; // and so do we
    int value;
    const Node *initial;  // what a constant was declared to be, or a uniform to start as
    int mentions, writes; // how many expressions name it, and how many of those may change it

    // What the analyses find out.
    bool reached; // code that may run names it
    int bound;    // it is a loop's counter, at least 0 and less than this; 0 for all else
    Chain chain;  // that leads to its latest value
} Symbol;

enum { SCOPE_BUILTIN, SCOPE_SUPPLIED, SCOPE_GLOBAL, SCOPE_PARAMETER };

// Each kind is shown with its children: `a` is child[0], `b` child[1], and so on. Those marked ? may be NULL.
typedef enum {
    NODE_LITERAL,     // text
    NODE_NAME,        // symbol
    NODE_GROUP,       // (a)
    NODE_PREFIX,      // text a
    NODE_POSTFIX,     // a text
    NODE_BINARY,      // a text b
    NODE_ASSIGNMENT,  // a text b
    NODE_CHOICE,      // a ? b : c
    NODE_SEQUENCE,    // a, b, ...
    NODE_INDEX,       // a[b]
    NODE_FIELD,       // a.text
    NODE_LENGTH,      // a.length()
    NODE_CALL,        // symbol(a, ...)
    NODE_BUILTIN,     // text(a, ...)
    NODE_CONSTRUCTOR, // type(a, ...)
    NODE_LIST,        // {a, ...}

    NODE_STATEMENTS, // a b ...
    NODE_BLOCK,      // { a b ... }
    NODE_EXPRESSION, // a?;
    NODE_VARIABLE,   // symbol = a?;
    NODE_STRUCT,     // struct type { ... };
    NODE_FUNCTION,   // symbol(b, c, ...) a?
    NODE_IF,         // if (a) b else c?
    NODE_SWITCH,     // switch (a) b
    NODE_LABEL,      // case a:, or default:
    NODE_LOOP,       // for (a?; b?; c?) d, which also stands for `while`
    NODE_DO,         // do d while (b);
    NODE_JUMP,       // text a?; which is return, break, continue or discard

    NODE_SNIPPET,    // GLSL that a rewrite wrote: text, with a child in the place of each $
    NODE_ARRAY_SIZE, // the length of `type`, as a snippet's child
} NodeKind;

enum { LOOP_START, LOOP_CONDITION, LOOP_STEP, LOOP_BODY }; // the children of NODE_LOOP and NODE_DO
enum { FUNCTION_BODY, FIRST_PARAMETER };                   // of NODE_FUNCTION

struct Node {
    NodeKind kind;
    int count; // of children
    Node **child;
    const char *text;
    const Type *type;
    Symbol *symbol;
    const Origin *origin;
    short height;          // of an expression: how many levels it has
    bool constant;         // it is a constant expression
    bool must_be_constant; // the language wants one here, so no function of ours may be called in it
    bool ambiguous;        // a call that may be of any overload of its symbol
};

// What the rewrites work on.
typedef struct Tree {
    Workspace *space;
    bool is_desktop;      // it is desktop GLSL, and not ES
    Node *root;           // NODE_STATEMENTS: the supplied declarations that the shader names, then its own
    Node *entry;          // the NODE_BLOCK that runs for each pixel, once there is one
    size_t zeroing_bytes; // of all the GLSL written to zero variables
    bool zeroes_by_loops;
    int renamed; // how many spellings have needed a number
} Tree;

// Copies `node` and its array of children. CHILDREN(a, b) fills those in.
Node *node_new(Workspace *space, Node node);
#define CHILDREN(...) .child = (Node *[]){__VA_ARGS__}, .count = G_N_ELEMENTS(((Node *[]){__VA_ARGS__}))

// A snippet that stands for `original`, on its line and with its type.
#define NODE_REPLACING(tree, original, glsl, ...)                                                            \
    node_new((tree)->space,                                                                                  \
             (Node){NODE_SNIPPET, .text = (glsl), .type = (original)->type,                                  \
                    .constant = (original)->constant, .origin = (original)->origin, __VA_ARGS__})

Node *node_naming(Workspace *space, Symbol *symbol, const Origin *origin);

// Puts `added` among the children of `node`, at `index`.
void node_insert(Workspace *space, Node *node, int index, Node *added);

static inline bool node_is(const Node *node, NodeKind kind, const char *text) {
    return node && node->kind == kind && strcmp(node->text, text) == 0;
}

bool node_is_loop(const Node *node);

// Whether it is a ++ or a --.
bool node_is_step(const Node *node);

// The variable that `place` is, or is a part of; NULL if there is none.
Symbol *node_variable(const Node *place);

// Whether a call may change its argument of that number.
bool node_writes_argument(const Node *call, int index);

// Whether `test` holds for `node` or for any node under it.
bool node_any(const Node *node, bool (*test)(const Node *node, const void *context), const void *context);

// Puts what `rewrite` returns in the place of each node, children first. The second function leaves alone
// all that must be constant.
typedef Node *(*NodeRewrite)(Tree *tree, Node *node);
void tree_rewrite(Tree *tree, NodeRewrite rewrite);
void tree_rewrite_outside_constants(Tree *tree, NodeRewrite rewrite);

// A spelling for `name` that nothing else has.
const char *tree_fresh_spelling(Tree *tree, const char *name);
