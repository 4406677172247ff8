#include "glsl/print.h"

enum { INDENT = 4, DEEPEST_INDENT = 12 };

typedef struct {
    Workspace *space;
    Source *glsl;
    GString *line;        // not yet in `glsl`
    const Origin *origin; // of that line
    int depth;
} Printer;

static void print(Printer *printer, const Node *node);

// Lines.

static void end_line(Printer *printer) {
    if (printer->line->len == 0) return;
    source_add_line(printer->glsl, g_strchomp(printer->line->str), *printer->origin);
    g_string_truncate(printer->line, 0);
}

static void move_to(Printer *printer, const Origin *origin) {
    if (printer->origin->text != origin->text) end_line(printer);
    printer->origin = origin;
}

static void put_some(Printer *printer, const char *text, size_t length) {
    if (length == 0 || (printer->line->len == 0 && length == 1 && *text == ' ')) return;
    if (printer->line->len == 0)
        for (int i = 0; i < INDENT * MIN(printer->depth, DEEPEST_INDENT); i++)
            g_string_append_c(printer->line, ' ');
    g_string_append_len(printer->line, text, (gssize)length);
    if (printer->glsl->text->len + printer->line->len > LARGEST_EXPANSION_BYTES)
        workspace_refuse(printer->space, printer->origin, "the shader expands to over %d MiB",
                         LARGEST_EXPANSION_BYTES >> 20);
}

static void put(Printer *printer, const char *text) { put_some(printer, text, strlen(text)); }

// Types and declarations.

static void print_length(Printer *printer, const Type *type) {
    char digits[16];
    g_snprintf(digits, sizeof digits, "%d", type_length(type));
    if (type_length(type) > 0)
        put(printer, digits);
    else
        print(printer, type->written_length);
}

static void print_type(Printer *printer, const Type *type) {
    put(printer, type_innermost(type)->name);
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        put(printer, "[");
        if (type->most_length > 0) { // which is what the limits have counted
            put(printer, "(");
            print_length(printer, type);
            put(printer, workspace_printf(printer->space, ") > %d ? 0 : ", type->most_length));
        }
        print_length(printer, type);
        put(printer, "]");
    }
}

static void print_declarator(Printer *printer, const Type *type, const char *spelling) {
    print_type(printer, type);
    put(printer, " ");
    put(printer, spelling);
}

// With no semicolon.
static void print_variable(Printer *printer, const Node *node) {
    static const char *const qualifiers[] = {
        [STORAGE_PLAIN] = "", [STORAGE_CONST] = "const ", [STORAGE_UNIFORM] = "uniform ",
        [STORAGE_IN] = "in ", [STORAGE_OUT] = "out ",     [STORAGE_INOUT] = "inout ",
    };
    move_to(printer, node->origin);
    put(printer, qualifiers[node->symbol->storage]);
    print_declarator(printer, node->type, node->symbol->spelling);
    if (!node->child[0]) return;
    put(printer, " = ");
    print(printer, node->child[0]);
    move_to(printer, node->origin);
}

static void print_struct(Printer *printer, const Type *type) {
    put(printer, "struct ");
    put(printer, type->name);
    put(printer, " { ");
    for (int i = 0; i < type->member_count; i++) {
        print_declarator(printer, type->members[i].type, type->members[i].spelling);
        put(printer, "; ");
    }
    put(printer, "};");
}

// Children.

// Where a variable is a parameter or a condition, it is no statement.
static void print_in_brackets(Printer *printer, const Node *node) {
    (node && node->kind == NODE_VARIABLE ? print_variable : print)(printer, node);
}

static void print_list(Printer *printer, const Node *node, int first) {
    for (int i = first; i < node->count; i++) {
        if (i > first) put(printer, ", ");
        print_in_brackets(printer, node->child[i]);
    }
}

static void print_statements(Printer *printer, const Node *node) {
    for (int i = 0; i < node->count; i++) {
        if (i > 0) end_line(printer);
        print(printer, node->child[i]);
    }
}

static void print_block(Printer *printer, const Node *node) {
    put(printer, "{");
    end_line(printer);
    printer->depth++;
    print_statements(printer, node);
    printer->depth--;
    end_line(printer);
    put(printer, "}");
}

// How each kind of node is written. $ is the next child, and ? the same but for one that may declare a variable.
// _ skips a child, * is all the rest with commas between, @ is the node's text, N its symbol and T its type.
static const char *pattern_of(const Node *node) {
    switch (node->kind) {
    case NODE_LITERAL: return "@";
    case NODE_NAME: return "N";
    case NODE_GROUP: return "($)";
    case NODE_PREFIX: return node->child[0]->kind == NODE_PREFIX ? "@ $" : "@$";
    case NODE_POSTFIX: return "$@";
    case NODE_BINARY:
    case NODE_ASSIGNMENT: return "$ @ $";
    case NODE_CHOICE: return "$ @ $ : $";
    case NODE_SEQUENCE: return "(*)";
    case NODE_INDEX: return "$[$]";
    case NODE_FIELD: return node->child[0]->kind == NODE_LITERAL ? "($).@" : "$.@";
    case NODE_LENGTH: return "$.length()";
    case NODE_CALL: return "N(*)";
    case NODE_BUILTIN: return "@(*)";
    case NODE_CONSTRUCTOR: return "T(*)";
    case NODE_LIST: return "{*}";
    case NODE_EXPRESSION: return "$;";
    case NODE_IF: return node->child[2] ? "if ($) $ else $" : "if ($) $";
    case NODE_SWITCH: return "switch ($) $";
    case NODE_LABEL: return node->child[0] ? "case $:" : "default:";
    case NODE_LOOP: return node->child[LOOP_START] ? "{ $ for (; ?; $) $ }" : "_for (; ?; $) $";
    case NODE_JUMP: return node->child[0] ? "@ $;" : "@;";
    default: g_assert_not_reached();
    }
}

// `codes` are those of the letters above that have their meaning in `pattern`.
static void print_pattern(Printer *printer, const Node *node, const char *pattern, const char *codes) {
    for (int next = 0;; pattern++) {
        size_t plain = strcspn(pattern, codes);
        put_some(printer, pattern, plain);
        pattern += plain;
        if (!*pattern) return;
        if (strchr("@NT", *pattern)) move_to(printer, node->origin);
        switch (*pattern) {
        case '$': print(printer, node->child[next++]); break;
        case '?': print_in_brackets(printer, node->child[next++]); break;
        case '_': next++; break;
        case '*': print_list(printer, node, next); break;
        case '@': put(printer, node->text); break;
        case 'N': put(printer, node->symbol->spelling); break;
        default: print_type(printer, node->type); break;
        }
    }
}

static void print_function(Printer *printer, const Node *node) {
    print_declarator(printer, node->type, node->symbol->spelling);
    put(printer, "(");
    print_list(printer, node, FIRST_PARAMETER);
    put(printer, node->child[FUNCTION_BODY] ? ") " : ");");
    print(printer, node->child[FUNCTION_BODY]);
}

static void print_do(Printer *printer, const Node *node) {
    put(printer, "do ");
    print(printer, node->child[LOOP_BODY]);
    put(printer, " while (");
    print(printer, node->child[LOOP_CONDITION]);
    put(printer, ");");
}

static void print(Printer *printer, const Node *node) {
    if (!node || printer->space->failed) return;
    bool starts_with_child = node->kind >= NODE_POSTFIX && node->kind <= NODE_LENGTH;
    if (!starts_with_child) move_to(printer, node->origin);
    switch (node->kind) {
    case NODE_STATEMENTS: print_statements(printer, node); break;
    case NODE_BLOCK: print_block(printer, node); break;
    case NODE_STRUCT: print_struct(printer, node->type); break;
    case NODE_FUNCTION: print_function(printer, node); break;
    case NODE_DO: print_do(printer, node); break;
    case NODE_ARRAY_SIZE: print_length(printer, node->type); break;
    case NODE_SNIPPET: print_pattern(printer, node, node->text, "$"); break;
    case NODE_VARIABLE:
        print_variable(printer, node);
        put(printer, ";");
        break;
    default: print_pattern(printer, node, pattern_of(node), "$?_*@NT"); break;
    }
}

bool glsl_print_tree(const Tree *tree, Source *glsl) {
    g_autoptr(GString) line = g_string_new(NULL);
    Printer printer = {.space = tree->space, .glsl = glsl, .line = line, .origin = tree->root->origin};
    print(&printer, tree->root);
    end_line(&printer);
    return !tree->space->failed;
}

bool glsl_print_tokens(Workspace *space, const Token *tokens, Source *glsl) {
    g_autoptr(GString) line = g_string_new(NULL);
    Printer printer = {.space = space, .glsl = glsl, .line = line, .origin = tokens->origin};
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        move_to(&printer, token->origin); // so a directive, too, has a line to itself
        put(&printer, token->text);
        put(&printer, " ");
    }
    end_line(&printer);
    return !space->failed;
}
