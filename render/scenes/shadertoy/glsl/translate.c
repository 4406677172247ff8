#include "scenes/shadertoy/glsl/translate.h"

#include "base/controls.h"
#include "base/failure.h"
#include "scenes/shadertoy/glsl/arithmetic.h"
#include "scenes/shadertoy/glsl/expression.h"
#include "scenes/shadertoy/glsl/loops.h"
#include "scenes/shadertoy/glsl/overloads.h"

typedef enum { STORAGE_PLAIN, STORAGE_CONST, STORAGE_UNIFORM, STORAGE_IN, STORAGE_OUT } Storage;

// What the names of one declaration share.
typedef struct {
    Storage storage;
    Type type;
    const Token *brackets; // those after the type, as in `float[3] a`, up to `first_name`
    const Token *first_name;
} Head;

typedef struct {
    Cursor cursor;
    Translation *result;
    GHashTable *structs;     // those in scope, by name
    GPtrArray *scope;        // the same, in the order declared
    GPtrArray *all_structs;  // owned
    GHashTable *constants;   // the global `const int`s whose values we know
    GArray *counters;        // of the enclosing loops
    GString *global_zeroing; // statements to run first
    Variable output;         // the first `out` global
    int main_line, main_image_line;
    int depth, invented_names;
} Translator;

static void statement(Translator *t);
static Type struct_definition(Translator *t);

static const Token *past_qualifiers(const Token *token) {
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
static bool starts_declaration(const Token *token) {
    token = past_qualifiers(token);
    if (token_is(token, "struct")) return true;
    return token->kind == TOKEN_WORD && past_brackets(token + 1)->kind == TOKEN_WORD &&
           !token_among(token, " return else do case break continue discard ");
}

static const char *invent_name(Translator *t) {
    g_autofree char *name = g_strdup_printf("unnamed%d", t->invented_names++);
    return g_string_chunk_insert(t->cursor.strings, name);
}

static bool descend(Translator *t) {
    if (++t->depth > DEEPEST_NESTING)
        cursor_refuse(&t->cursor, "statements nest over %d deep", DEEPEST_NESTING);
    return !t->cursor.failed;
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

static void struct_free(void *item) {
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

static void leave_scope(Translator *t, guint outer_length) {
    while (t->scope->len > outer_length) {
        const Struct *structure = g_ptr_array_steal_index(t->scope, t->scope->len - 1);
        g_hash_table_insert(t->structs, (char *)structure->name, (Struct *)structure->hidden);
    }
}

// Declarations.

// The rest of a block whose "{" has been copied, up to its "}". Returns whether it ends by returning.
static bool block_contents(Translator *t) {
    Cursor *c = &t->cursor;
    guint outer_length = t->scope->len;
    bool returns = false;
    while (!at_end(c) && !at(c, "}")) {
        returns = at(c, "return");
        statement(t);
    }
    leave_scope(t, outer_length);
    return returns;
}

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
    (storage == STORAGE_CONST ? copy_constant : copy_expression)(c, ",;", t->counters);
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

static void declaration(Translator *t, bool global) {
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

// Statements.

static void bracketed(Translator *t) {
    if (!copy_if(&t->cursor, "(")) return;
    copy_expression(&t->cursor, "", t->counters);
    copy(&t->cursor);
}

// What an `if` or a loop governs. A declaration may become several statements, so it gets braces.
static void governed(Translator *t) {
    bool braces = starts_declaration(t->cursor.next);
    if (braces) emit(&t->cursor, "{ ");
    if (!at(&t->cursor, "}")) statement(t);
    if (braces) emit(&t->cursor, "} ");
}

// A loop that is plainly endless would be compiled to nothing, and give a picture: see keepsTurning() in
// shaders/shadertoy/wrapper.glsl. `condition` is NULL if it follows the body.
static void loop_body(Translator *t, const Token *condition) {
    Cursor *c = &t->cursor;
    const Token *first = condition ? condition : c->next;
    size_t offset = c->out->len;
    t->result->loops = true;
    governed(t);
    const Token *end = c->next;
    if (!condition && at(c, "while") && token_is(end + 1, "(")) end = end_of_clause(condition = end + 2);
    if (!condition || c->failed || !loop_may_be_stuck(condition, first, end)) return;
    g_string_insert(c->out, (gssize)offset, "{ if (!keepsTurning()) break; ");
    emit(c, "} ");
}

// `for (DECLARATION; ...)` becomes `{ DECLARATION; for (; ...) }`, as a declaration may become several statements.
static void for_loop(Translator *t) {
    Cursor *c = &t->cursor;
    guint outer_counters = t->counters->len;
    const Token *head = c->next + 2, *condition = past_group(end_of_clause(head));
    bool hoists = starts_declaration(head);
    if (hoists) {
        skip(c);
        skip(c);
        emit(c, "{ ");
        declaration(t, false);
        emit(c, "for (; ");
        g_array_append_vals(t->counters, (Counter[]){loop_counter(head, t->constants)}, 1);
        copy_expression(c, "", t->counters);
        copy(c);
    } else {
        copy(c);
        bracketed(t);
    }
    loop_body(t, condition);
    g_array_set_size(t->counters, outer_counters);
    if (hoists) emit(c, "} ");
}

// Always moves on by at least one token.
static void copy_statement(Translator *t) {
    Cursor *c = &t->cursor;
    const Token *first = c->next;
    copy_expression(c, ";", t->counters);
    if (!copy_if(c, ";") && c->next == first) copy(c);
}

static void statement(Translator *t) {
    Cursor *c = &t->cursor;
    if (!descend(t)) return;
    if (copy_if(c, "{")) {
        block_contents(t);
        copy(c);
    } else if (at(c, "for") && token_is(c->next + 1, "(")) {
        for_loop(t);
    } else if (at(c, "while") && token_is(c->next + 1, "(")) {
        const Token *condition = c->next + 2;
        copy(c);
        bracketed(t);
        loop_body(t, condition);
    } else if (token_among(c->next, " if switch ")) {
        bool is_if = at(c, "if");
        copy(c);
        bracketed(t);
        governed(t);
        if (is_if && copy_if(c, "else")) governed(t);
    } else if (copy_if(c, "do")) {
        loop_body(t, NULL);
        copy_statement(t);
    } else if (at(c, "default") || (at(c, "case") && !g_hash_table_contains(c->declared, "case"))) {
        copy_constant(c, ":", t->counters);
        copy_if(c, ":");
    } else if (at(c, "discard")) {
        t->result->discards = true;
        emit(c, "{ checkLoops(); ");
        copy_statement(t);
        emit(c, "} ");
    } else if (starts_declaration(c->next)) {
        declaration(t, false);
    } else {
        copy_statement(t);
    }
    t->depth--;
}

// Whole shaders.

static void top_level(Translator *t, const Translation *overriding) {
    Cursor *c = &t->cursor;
    while (!at_end(c)) {
        if (!starts_declaration(c->next)) {
            if (at(c, ";")) {
                skip(c);
                continue;
            }
            copy_until(c, ";");
            copy(c);
        } else if (overriding &&
                   g_hash_table_contains(overriding->globals, past_qualifiers(c->next)[1].text)) {
            while (!at_end(c) && !at(c, ";")) skip(c);
        } else {
            declaration(t, true);
        }
    }
}

// The older outputs are ordinary globals to us.
static const char *plain_output(Translator *t) {
    Cursor *c = &t->cursor;
    if (t->output.name) return t->output.spelling;
    if (g_hash_table_contains(c->spellings, "gl_FragData")) {
        g_string_prepend(c->out, "vec4 " RENAMED_PREFIX "gl_FragData[1] = vec4[](vec4(0)); ");
        return RENAMED_PREFIX "gl_FragData[0]";
    }
    g_string_prepend(c->out, "vec4 " RENAMED_PREFIX "gl_FragColor = vec4(0); ");
    return RENAMED_PREFIX "gl_FragColor";
}

static bool add_entry(Translator *t) {
    Cursor *c = &t->cursor;
    t->result->has_main = t->main_line > 0;
    if (!t->main_line && !t->main_image_line)
        return fail_at(source_origin(c->source, G_MAXINT).file, 1,
                       "there is neither a mainImage(out vec4, in vec2) nor a main()");
    // What the driver dislikes about the call is then said of the function's own line.
    emit(c, "\n#line %d\nvec4 runShader() { %s", t->main_line ? t->main_line : t->main_image_line,
         t->global_zeroing->str);
    if (t->main_line) {
        const char *output = plain_output(t);
        emit(c, RENAMED_PREFIX "main(); return asColour(%s%s); }\n", output,
             t->output.type.dimensions ? "[0]" : "");
    } else {
        emit(c, "vec4 colour = vec4(0, 0, 0, 1); " RENAMED_PREFIX
                "mainImage(colour, samplePosition.xy); return colour; }\n");
    }
    return true;
}

static Translation *translate(const Source *source, const Translation *overriding) {
    g_autoptr(Translation) result = g_new(Translation, 1);
    *result = (Translation){
        .glsl = g_string_sized_new(source->text->len),
        .globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .uniforms = uniforms_new(),
    };
    g_autoptr(GHashTable) structs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    g_autoptr(GArray) counters = g_array_new(false, false, sizeof(Counter));
    g_autoptr(GPtrArray) all_structs = g_ptr_array_new_with_free_func(struct_free);
    g_autoptr(GString) global_zeroing = g_string_new(NULL);
    Translator t = {.result = result,
                    .structs = structs,
                    .scope = scope,
                    .counters = counters,
                    .all_structs = all_structs,
                    .constants = constants,
                    .global_zeroing = global_zeroing};
    bool ok = cursor_open(&t.cursor, source, result->glsl);
    if (ok) top_level(&t, overriding);
    ok = ok && !t.cursor.failed && (overriding || add_entry(&t));
    cursor_clear(&t.cursor);
    return ok ? g_steal_pointer(&result) : NULL;
}

Translation *translate_shader(const Source *source) { return translate(source, NULL); }

Translation *translate_prelude(const Source *source, const Translation *shader) {
    return translate(source, shader);
}

void translation_free(Translation *translation) {
    if (!translation) return;
    g_string_free(translation->glsl, true);
    g_hash_table_unref(translation->globals);
    g_array_unref(translation->uniforms);
    g_free(translation);
}
