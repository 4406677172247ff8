// Each name of a declaration becomes a node of its own, and so does a struct that is defined on the way.
#include "glsl/estimate.h"
#include "glsl/evaluate.h"
#include "glsl/parser/parser.h"
#include "glsl/typing.h"
#include "glsl/uniforms.h"

#include <math.h>

enum { MOST_OVERLOADS = 256, LONGEST_UNESTIMATED_ARRAY = 1024 };

// Precision is always high here, and a picture has nothing to interpolate.
static const char IGNORED_QUALIFIERS[] = " lowp mediump highp flat smooth centroid invariant layout ";
static const char IGNORED_ON_DESKTOP[] = " noperspective sample precise ";

typedef struct {
    Storage storage;
    Layout layout;
} Qualifiers;

static const char *const storage_words[] = {
    [STORAGE_CONST] = " const ", [STORAGE_UNIFORM] = " uniform ", [STORAGE_IN] = " in varying ",
    [STORAGE_OUT] = " out ",     [STORAGE_INOUT] = " inout ",
};

static const Type *parse_type(Parser *p);

// Qualifiers and types.

static Storage storage_at(const Parser *p) {
    Storage storage = STORAGE_INOUT;
    while (storage != STORAGE_PLAIN && !word_among(p->next->text, storage_words[storage])) storage--;
    return storage;
}

static bool at_qualifier(const Parser *p) {
    return p->next->kind == TOKEN_WORD &&
           (storage_at(p) != STORAGE_PLAIN || parser_at_keyword(p, IGNORED_QUALIFIERS) ||
            (p->tree->is_desktop && parser_at_keyword(p, IGNORED_ON_DESKTOP) &&
             p->next[1].kind == TOKEN_WORD));
}

static void parse_layout(Parser *p, Layout *layout) {
    parser_expect(p, "(");
    do {
        const Token *name = parser_take(p);
        int number = 0;
        if (parser_accept(p, "=")) glsl_evaluate(parse_assignment(p), &number);
        if (token_is(name, "location")) layout->location = number;
        if (token_is(name, "binding")) layout->binding = number;
        layout->has_binding |= token_is(name, "binding");
        layout->origin_upper_left |= token_is(name, "origin_upper_left");
        layout->pixel_center_integer |= token_is(name, "pixel_center_integer");
    } while (parser_accept(p, ","));
    parser_expect(p, ")");
}

static Qualifiers parse_qualifiers(Parser *p) {
    Qualifiers qualifiers = {.storage = STORAGE_PLAIN};
    while (at_qualifier(p)) {
        if (qualifiers.storage == STORAGE_PLAIN) qualifiers.storage = storage_at(p);
        if (token_is(parser_take(p), "layout")) parse_layout(p, &qualifiers.layout);
    }
    return qualifiers;
}

// Two words in a row start a declaration even if the first is no type, which makes for a better message.
bool parser_at_declaration(const Parser *p) {
    if (p->next->kind != TOKEN_WORD) return false;
    if (at_qualifier(p) || parser_at_keyword(p, " struct precision ")) return true;
    const Token *after = p->next + 1;
    if (!scope_find_type(p, p->next)) return after->kind == TOKEN_WORD;
    for (int depth = 0; after->kind != TOKEN_END && (depth > 0 || token_is(after, "[")); after++)
        depth += token_is(after, "[") - token_is(after, "]");
    return !token_is(after, "(");
}

// The driver may round the other way.
static int most_length(const Node *length) {
    double estimate = glsl_estimate(length);
    return isnan(estimate) ? LONGEST_UNESTIMATED_ARRAY : (int)CLAMP(estimate, 0, MOST_TYPE_SCALARS) + 1;
}

static void check_size(Parser *p, const Type *type) {
    if (type_size(type) > MOST_TYPE_SCALARS)
        parser_refuse(
            p, "arrays hold over %d numbers in all, and this alone over %d, too many even for a constant",
            MOST_ARRAY_SCALARS, MOST_TYPE_SCALARS);
}

const Type *parse_array_brackets(Parser *p, const Type *element) {
    if (!parser_accept(p, "[")) return element;
    Type *array = WORKSPACE_NEW(p->space, Type, .kind = TYPE_ARRAY, .element = element);
    if (!parser_at(p, "]")) array->written_length = parse_assignment(p);
    if (!array->written_length || !glsl_evaluate(array->written_length, &array->length) || array->length < 0)
        array->length = 0;
    if (array->written_length && array->length == 0) array->most_length = most_length(array->written_length);
    check_size(p, array);
    parser_expect(p, "]");
    if (!p->tree->is_desktop && (element->kind == TYPE_ARRAY || parser_at(p, "[")))
        parser_refuse(p, "GLSL ES has no arrays of arrays");
    if (++p->array_depth > DEEPEST_STRUCT) parser_refuse(p, "arrays nest over %d deep", DEEPEST_STRUCT);
    array->element = parse_array_brackets(p, element);
    p->array_depth--;
    check_size(p, array);
    return array;
}

static void add_member(Parser *p, Type *structure, GArray *members, Member member) {
    const Type *inner = type_innermost(member.type);
    g_array_append_val(members, member);
    structure->parts += 1 + inner->parts;
    structure->depth = MAX(structure->depth, 1 + inner->depth);
    if (structure->parts > MOST_STRUCT_PARTS || structure->depth > DEEPEST_STRUCT)
        parser_refuse(p, "a struct has over %d parts or %d levels", MOST_STRUCT_PARTS, DEEPEST_STRUCT);
}

// From the name, if there is one, to the closing brace.
static const Type *parse_struct(Parser *p) {
    const Origin *origin = p->next->origin;
    const char *name = parser_at(p, "{") ? NULL : parser_expect_name(p)->text;
    Type *structure = WORKSPACE_NEW(p->space, Type, .kind = TYPE_STRUCT);
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(Member));
    parser_expect(p, "{");
    do {
        parse_qualifiers(p);
        const Type *type = parse_type(p);
        do {
            const char *member = parser_expect_name(p)->text;
            add_member(
                p, structure, members,
                (Member){member, type_field_spelling(p->space, member), parse_array_brackets(p, type)});
        } while (parser_accept(p, ","));
        parser_expect(p, ";");
    } while (!parser_at_end(p) && !parser_accept(p, "}"));

    structure->members = workspace_copy(p->space, members->data, members->len * sizeof(Member));
    structure->member_count = (int)members->len;
    check_size(p, structure);
    structure->name =
        scope_declare(p, (Symbol){SYMBOL_TYPE, name, .type = structure, .origin = origin})->spelling;
    g_ptr_array_add(p->pending, node_new(p->space, (Node){NODE_STRUCT, .type = structure, .origin = origin}));
    return structure;
}

static const Type *parse_type(Parser *p) {
    if (parser_accept(p, "struct")) return parse_array_brackets(p, parse_struct(p));
    const Type *type = scope_find_type(p, p->next);
    if (!type && p->next->kind == TOKEN_WORD) parser_refuse(p, "'%s' is not a type", p->next->text);
    if (!type) parser_refuse_token(p, "a type");
    parser_take(p);
    return parse_array_brackets(p, type ? type : &type_unknown);
}

// Variables.

static Node *variable_node(Parser *p, Symbol *symbol, Node *value) {
    return node_new(p->space, (Node){NODE_VARIABLE, CHILDREN(value), .symbol = symbol, .type = symbol->type,
                                     .origin = symbol->origin});
}

// An array written with "[]" is as long as its initial value.
static const Type *sized_by(Parser *p, const Type *type, const Node *value) {
    if (type->kind != TYPE_ARRAY || type->written_length) return type;
    if (value->kind == NODE_LIST)
        return WORKSPACE_NEW(p->space, Type, .kind = TYPE_ARRAY, .element = type->element,
                             .length = value->count);
    return type_equals(type, value->type) ? value->type : type;
}

// The name comes into scope only after its initial value.
static Node *parse_variable(Parser *p, Qualifiers qualifiers, const Type *type) {
    Storage storage = qualifiers.storage;
    const Token *name = parser_expect_name(p);
    Symbol variable = {
        .name = name->text, .origin = name->origin, .storage = storage, .layout = qualifiers.layout};
    variable.type = parse_array_brackets(p, type);
    if (storage == STORAGE_UNIFORM && parser_at(p, "=") && !p->tree->is_desktop)
        parser_refuse(p, "a uniform has no initial value in GLSL ES: write '//! param %s %s = VALUE'",
                      type->name ? type->name : "TYPE", name->text);
    if (!parser_accept(p, "=")) return variable_node(p, scope_declare(p, variable), NULL);

    Node *value = parse_initialiser(p);
    variable.type = sized_by(p, variable.type, value);
    variable.constant = value->must_be_constant = storage == STORAGE_CONST && value->constant;
    variable.initial = variable.constant ? value : NULL;
    check_size(p, variable.type);
    variable.has_value = variable.constant && glsl_evaluate(value, &variable.value);
    if (storage == STORAGE_UNIFORM && glsl_can_be_default(value, variable.type))
        variable.initial = g_steal_pointer(&value);
    else if (storage == STORAGE_UNIFORM)
        variable.storage = STORAGE_PLAIN; // so it keeps its value, which cannot be set
    return variable_node(p, scope_declare(p, variable), value);
}

Node *parse_condition(Parser *p) {
    if (!parser_at_declaration(p)) return parse_expression(p);
    Qualifiers qualifiers = parse_qualifiers(p);
    if (parser_at(p, "struct")) parser_refuse_token(p, "a condition");
    Node *variable = parse_variable(p, qualifiers, parse_type(p));
    if (!variable->child[0]) parser_refuse_token(p, "'='");
    return variable;
}

// `uniform Block { ... } name;` is taken as a struct, and without the name as a variable for each member.
static void parse_interface_block(Parser *p, Qualifiers qualifiers) {
    const Origin *origin = p->next->origin;
    parser_take(p);
    const Type *block = parse_struct(p);
    if (!parser_at(p, ";")) {
        Node *instance = parse_variable(p, qualifiers, block);
        instance->symbol->is_block = true;
        g_ptr_array_add(p->pending, instance);
        return;
    }
    for (int i = 0; i < block->member_count; i++) {
        const Member *member = &block->members[i];
        Symbol variable = {
            .name = member->name, .type = member->type, .origin = origin, .storage = qualifiers.storage};
        g_ptr_array_add(p->pending, variable_node(p, scope_declare(p, variable), NULL));
    }
}

// Functions.

// It is declared only with the function's body, since the function itself must be declared first.
static Node *parse_parameter(Parser *p) {
    Symbol *parameter = WORKSPACE_NEW(p->space, Symbol, .origin = p->next->origin);
    parameter->storage = parse_qualifiers(p).storage;
    if (parser_at(p, "struct")) parser_refuse(p, "a struct cannot be defined in a list of parameters");
    const Type *type = parse_type(p);
    if (p->next->kind == TOKEN_WORD) parameter->name = parser_expect_name(p)->text;
    parameter->type = parse_array_brackets(p, type);
    return variable_node(p, parameter, NULL);
}

// A prototype and its definition share one Symbol.
static Symbol *declare_function(Parser *p, const Token *name, const Node *function) {
    Symbol *named = scope_find(p, name->text);
    Symbol *earlier =
        typing_find_overload(named, function->child + FIRST_PARAMETER, function->count - FIRST_PARAMETER);
    if (earlier) return earlier;
    int overloads = 1;
    for (; named; named = typing_next_overload(named)) overloads++;
    if (overloads > MOST_OVERLOADS) parser_refuse(p, "%s has over %d overloads", name->text, MOST_OVERLOADS);
    return scope_declare(p, (Symbol){SYMBOL_FUNCTION, name->text, .type = function->type,
                                     .origin = name->origin, .function = function});
}

static Node *parse_function(Parser *p, const Type *result) {
    const Token *name = parser_expect_name(p);
    guint first = p->pending->len;
    g_ptr_array_add(p->pending, NULL); // the body's place
    parser_expect(p, "(");
    if (parser_at(p, "void") && token_is(p->next + 1, ")")) parser_take(p);
    if (!parser_at(p, ")")) {
        do g_ptr_array_add(p->pending, parse_parameter(p));
        while (parser_accept(p, ","));
    }
    parser_expect(p, ")");
    Node *function = parser_gather(p, first, (Node){NODE_FUNCTION, .type = result, .origin = name->origin});
    function->symbol = declare_function(p, name, function);

    scope_open(p);
    for (int i = FIRST_PARAMETER; i < function->count; i++)
        function->child[i]->symbol = scope_declare(p, *function->child[i]->symbol);
    if (!parser_accept(p, ";")) {
        function->symbol->function = function;
        function->child[FUNCTION_BODY] = parse_block(p);
    }
    scope_close(p);
    return function;
}

void parse_declaration(Parser *p) {
    if (parser_at_keyword(p, " precision ")) parser_take(p); // the rest reads as a type with no names
    bool is_invariant = parser_at(p, "invariant");
    Qualifiers qualifiers = parse_qualifiers(p);
    if (p->tree->is_desktop &&
        parser_at_keyword(
            p, " buffer subroutine image2D uimage2D iimage2D coherent restrict readonly writeonly "))
        parser_refuse(
            p, "'%s': storage buffers, images and subroutines need a program of their own to fill them",
            p->next->text);
    bool at_word = p->next->kind == TOKEN_WORD,
         is_type = parser_at(p, "struct") || scope_find_type(p, p->next);
    if (at_word && !is_type && is_invariant) {
        do parser_expect_name(p);
        while (parser_accept(p, ","));
    } else if (at_word && !is_type && qualifiers.storage != STORAGE_PLAIN && token_is(p->next + 1, "{")) {
        parse_interface_block(p, qualifiers);
    } else if (!parser_at(p, ";")) {
        const Type *type = parse_type(p);
        if (p->scope <= SCOPE_GLOBAL && !parser_at_end(p) && token_is(p->next + 1, "(")) {
            g_ptr_array_add(p->pending, parse_function(p, type));
            return;
        }
        if (p->next->kind == TOKEN_WORD) g_ptr_array_add(p->pending, parse_variable(p, qualifiers, type));
        while (parser_accept(p, ",")) g_ptr_array_add(p->pending, parse_variable(p, qualifiers, type));
    }
    parser_expect(p, ";");
}
