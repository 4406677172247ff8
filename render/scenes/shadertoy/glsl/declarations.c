// Copies declarations, giving every variable a first value.
#include "base/controls.h"
#include "scenes/shadertoy/glsl/arithmetic.h"
#include "scenes/shadertoy/glsl/expression.h"
#include "scenes/shadertoy/glsl/overloads.h"
#include "scenes/shadertoy/glsl/translator.h"

typedef enum { STORAGE_PLAIN, STORAGE_CONST, STORAGE_UNIFORM, STORAGE_IN, STORAGE_OUT } Storage;

// What the names of one declaration share.
typedef struct {
    Storage storage;
    Type type;
    const Token *brackets; // those after the type, as in `float[3] a`, up to `first_name`
    const Token *first_name;
} Head;

static Type struct_definition(Translator *t);

const Token *past_qualifiers(const Token *token) {
    for (;;) {
        if (token_is(token, "layout") && token_is(token + 1, "("))
            token = past_group(token + 1);
        else if (token_among(token, " const uniform varying in out inout flat smooth centroid invariant ") &&
                 token[1].kind == TOKEN_WORD)
            token++;
        else
            return token;
    }
}

static const Token *past_brackets(const Token *token) {
    while (token_is(token, "[")) token = past_group(token);
    return token;
}

// Only in a declaration does one word follow another, so there is no need to know which words are types.
bool starts_declaration(const Token *token) {
    token = past_qualifiers(token);
    if (token_is(token, "struct")) return true;
    return token->kind == TOKEN_WORD && past_brackets(token + 1)->kind == TOKEN_WORD &&
           !token_among(token, " return else do case break continue discard ");
}

static const char *invent_name(Translator *t) {
    g_autofree char *name = g_strdup_printf("unnamed%d", t->invented_names++);
    return g_string_chunk_insert(t->cursor.strings, name);
}

static void zero(Translator *t, GString *glsl, const Variable *variable) {
    t->result->loops |= append_zeroing(glsl, variable->spelling, variable->type);
    check_length(&t->cursor, glsl);
}

// Types and names.

static void array_brackets(Translator *t, Type *type) {
    Cursor *c = &t->cursor;
    while (at(c, "[")) {
        if (!evaluate(c->next + 1, past_group(c->next) - c->next - 2, t->constants, &type->length))
            type->length = 0;
        copy_group(c);
        if (++type->dimensions > 1) cursor_refuse(c, "GLSL ES has no arrays of arrays");
    }
}

static Storage storage_of(const Token *token, const Token *end) {
    for (; token < end; token++) {
        if (token_is(token, "const")) return STORAGE_CONST;
        if (token_is(token, "uniform")) return STORAGE_UNIFORM;
        if (token_among(token, " in varying ")) return STORAGE_IN;
        if (token_is(token, "out")) return STORAGE_OUT;
    }
    return STORAGE_PLAIN;
}

// A global output or input loses its qualifiers: runShader() reads the one, and we fill the other.
static Head head(Translator *t, bool global) {
    Cursor *c = &t->cursor;
    const Token *type = past_qualifiers(c->next);
    Head result = {.storage = storage_of(c->next, type)};
    bool made_plain = global && (result.storage == STORAGE_OUT || result.storage == STORAGE_IN);
    while (c->next < type) {
        if (!made_plain && !at(c, "layout") && !at(c, "(")) {
            copy(c);
            continue;
        }
        for (const Token *end = past_group(c->next); c->next < end;) skip(c);
    }
    if (at(c, "struct")) {
        result.type = struct_definition(t);
    } else {
        result.type = (Type){spelling_of(c, type), g_hash_table_lookup(t->structs, type->text), 0, 0};
        copy(c);
    }
    result.brackets = c->next;
    array_brackets(t, &result.type);
    result.first_name = c->next;
    return result;
}

static void repeat_type(Cursor *c, const Head *shared) {
    emit(c, "%s ", shared->type.name);
    for (const Token *token = shared->brackets; token < shared->first_name && !c->failed; token++)
        emit(c, "%s ", spelling_of(c, token));
}

static Variable declarator(Translator *t, Type type) {
    Cursor *c = &t->cursor;
    note_declared(c, c->next);
    Variable variable = {type, c->next->text, spelling_of(c, c->next)};
    copy(c);
    array_brackets(t, &variable.type);
    return variable;
}

// Gives a name to what has none.
static Variable named_or_not(Translator *t, Type type) {
    if (t->cursor.next->kind == TOKEN_WORD) return declarator(t, type);
    Variable variable = {type, "", invent_name(t)};
    emit(&t->cursor, "%s ", variable.spelling);
    return variable;
}

void struct_free(void *item) {
    g_array_unref(((Struct *)item)->members);
    g_free(item);
}

static void struct_members(Translator *t, Struct *structure) {
    Cursor *c = &t->cursor;
    Type type = head(t, false).type;
    while (c->next->kind == TOKEN_WORD) {
        Variable member = declarator(t, type);
        g_array_append_val(structure->members, member);
        structure->parts += 1 + (type.structure ? type.structure->parts : 0);
        structure->depth = MAX(structure->depth, type.structure ? type.structure->depth + 1 : 1);
        if (structure->parts > MOST_STRUCT_PARTS || structure->depth > DEEPEST_STRUCT)
            cursor_refuse(c, "a struct has over %d parts or %d levels", MOST_STRUCT_PARTS, DEEPEST_STRUCT);
        if (!copy_if(c, ",")) break;
    }
    copy_if(c, ";");
}

static Type struct_definition(Translator *t) {
    Cursor *c = &t->cursor;
    copy(c);
    Variable name = named_or_not(t, (Type){0});
    Struct *structure = g_new(Struct, 1);
    *structure = (Struct){name.name, g_array_new(false, false, sizeof(Variable)), .hidden = NULL};
    g_ptr_array_add(t->all_structs, structure);
    if (descend(t) && copy_if(c, "{")) {
        while (starts_declaration(c->next)) struct_members(t, structure);
        copy_until(c, "");
        copy(c);
    }
    if (--t->depth == 0) g_hash_table_add(t->result->globals, g_strdup(name.name));
    structure->hidden = g_hash_table_lookup(t->structs, name.name);
    g_hash_table_insert(t->structs, (char *)name.name, structure);
    g_ptr_array_add(t->scope, structure);
    return (Type){name.spelling, structure, 0, 0};
}

void leave_scope(Translator *t, guint outer_length) {
    while (t->scope->len > outer_length) {
        const Struct *structure = g_ptr_array_steal_index(t->scope, t->scope->len - 1);
        g_hash_table_insert(t->structs, (char *)structure->name, (Struct *)structure->hidden);
    }
}

// Declarations.

// A function that runs off its end returns zero. That is kept in a global, declared at `offset` just before
// the function, since a parameter may hide the name of its type.
static void return_zero(Translator *t, const Head *returned, size_t offset) {
    Cursor *c = &t->cursor;
    if (type_is_simple(returned->type)) {
        emit(c, "return %s(0); ", returned->type.name);
        return;
    }
    g_autofree char *function = g_strdup(c->out->str + offset);
    g_string_truncate(c->out, offset);
    Variable nothing = {returned->type, .spelling = invent_name(t)};
    repeat_type(c, returned);
    emit(c, "%s; %s return %s; ", nothing.spelling, function, nothing.spelling);
    zero(t, t->global_zeroing, &nothing);
}

static void function(Translator *t, const Head *returned, const Token *name, size_t offset) {
    Cursor *c = &t->cursor;
    g_autoptr(GString) zeroing = g_string_new(NULL);
    copy(c);
    do {
        if (past_qualifiers(c->next)->kind == TOKEN_WORD && !at(c, "void")) {
            Head parameter = head(t, false);
            Variable variable = named_or_not(t, parameter.type);
            if (parameter.storage == STORAGE_OUT) zero(t, zeroing, &variable);
        }
        copy_until(c, ",");
    } while (copy_if(c, ","));
    copy(c);
    if (!copy_if(c, "{")) {
        copy_if(c, ";");
        return;
    }
    if (token_is(name, "main")) t->main_line = name->line;
    if (token_is(name, "mainImage")) t->main_image_line = name->line;
    emit(c, "%s", zeroing->str);
    if (!block_contents(t) && strcmp(returned->type.name, "void") != 0) return_zero(t, returned, offset);
    copy(c);
}

static void initialiser(Translator *t, const Variable *variable, Storage storage, bool global) {
    Cursor *c = &t->cursor;
    if (storage == STORAGE_UNIFORM)
        cursor_refuse(c, "a uniform has no initial value in GLSL ES: write '//! param %s %s = VALUE'",
                      variable->type.name, variable->name);
    copy(c);
    const Token *first = c->next;
    (storage == STORAGE_CONST ? copy_constant : copy_expression)(c, ",;");
    int value;
    if (global && storage == STORAGE_CONST && evaluate(first, c->next - first, t->constants, &value))
        g_hash_table_insert(t->constants, (char *)variable->name, GINT_TO_POINTER(value));
}

// Gives a variable that has no initialiser its first value. A local array or struct needs statements for
// that, so the declaration is ended first, and true is returned.
static bool initialise(Translator *t, const Variable *variable, Storage storage, bool global) {
    Cursor *c = &t->cursor;
    if (storage == STORAGE_CONST) return false;
    if (storage == STORAGE_UNIFORM) {
        uniforms_add(t->result->uniforms, variable, c->next->line, MOST_CONTROLS);
        if (t->result->uniforms->len > MOST_CONTROLS)
            cursor_refuse(c, "there are over %d uniforms", MOST_CONTROLS);
    } else if (storage == STORAGE_IN && type_is_simple(variable->type) &&
               strcmp(variable->type.name, "vec2") == 0) {
        emit(c, "= samplePosition.xy / pictureSize ");
    } else if (storage == STORAGE_IN && type_is_simple(variable->type) &&
               strcasestr(variable->name, "colo")) {
        emit(c, "= %s(1) ", variable->type.name); // a vertex colour: white leaves the picture as it is
    } else if (type_is_simple(variable->type)) {
        emit(c, "= %s(0) ", variable->type.name);
    } else if (global) {
        zero(t, t->global_zeroing, variable);
    } else {
        emit(c, "; ");
        zero(t, c->out, variable);
        return true;
    }
    return false;
}

// If the next token starts to overload a built-in function, it is renamed, and the built-in forms are given
// the new name too. They go in at `offset`; returns where that place is afterwards.
static size_t keep_built_in_forms(Translator *t, size_t offset) {
    Cursor *c = &t->cursor;
    const char *name = c->next->text;
    if (c->version >= 300 || !token_is(c->next + 1, "(") || g_hash_table_contains(t->result->globals, name))
        return offset;
    g_autofree char *spelling = g_strconcat(RENAMED_PREFIX, name, NULL);
    g_autoptr(GString) forwarders = g_string_new(NULL);
    if (!append_forwarders(forwarders, name, spelling)) return offset;
    note_declared(c, c->next);
    g_hash_table_insert(c->spellings, (char *)name, g_string_chunk_insert(c->strings, spelling));
    g_string_insert(c->out, (gssize)offset, forwarders->str);
    return offset + forwarders->len;
}

void declaration(Translator *t, bool global) {
    Cursor *c = &t->cursor;
    size_t offset = c->out->len;
    Head shared = head(t, global);
    while (c->next->kind == TOKEN_WORD) {
        if (global) offset = keep_built_in_forms(t, offset);
        const Token *name = c->next;
        Variable variable = declarator(t, shared.type);
        if (global) g_hash_table_add(t->result->globals, g_strdup(variable.name));
        if (global && at(c, "(")) {
            function(t, &shared, name, offset);
            return;
        }
        if (shared.storage == STORAGE_OUT && !t->output.name) t->output = variable;
        bool ended = (at(c, ",") || at(c, ";")) && initialise(t, &variable, shared.storage, global);
        if (at(c, "=")) initialiser(t, &variable, shared.storage, global);
        if (!at(c, ",")) break;
        skip(c);
        if (ended)
            repeat_type(c, &shared);
        else
            emit(c, ", ");
    }
    copy_until(c, ";");
    copy_if(c, ";");
}
