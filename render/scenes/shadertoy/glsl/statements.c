// Copies statements, keeping track of the loops that they are in.
#include "scenes/shadertoy/glsl/expression.h"
#include "scenes/shadertoy/glsl/loops.h"
#include "scenes/shadertoy/glsl/translator.h"

static void statement(Translator *t);

bool descend(Translator *t) {
    if (++t->depth > DEEPEST_NESTING)
        cursor_refuse(&t->cursor, "statements nest over %d deep", DEEPEST_NESTING);
    return !t->cursor.failed;
}

bool block_contents(Translator *t) {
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
    if (!condition && at(c, "while") && token_is(end + 1, "(")) {
        condition = end + 2;
        end = end_of_clause(condition);
    }
    if (!condition || c->failed || !loop_may_be_stuck(condition, first, end)) return;
    g_string_insert(c->out, (gssize)offset, "{ if (!keepsTurning()) break; ");
    emit(c, "} ");
}

// `for (DECLARATION; ...)` becomes `{ DECLARATION; for (; ...) }`, as a declaration may become several statements.
static void for_loop(Translator *t) {
    Cursor *c = &t->cursor;
    guint outer_counters = c->counters->len;
    const Token *head = c->next + 2, *condition = past_group(end_of_clause(head));
    bool hoists = starts_declaration(head);
    if (hoists) {
        skip(c);
        skip(c);
        emit(c, "{ ");
        declaration(t, false);
        emit(c, "for (; ");
        g_array_append_vals(c->counters, (Counter[]){loop_counter(head, t->constants)}, 1);
        copy_expression(c, "");
        copy(c);
    } else {
        copy(c);
        copy_bracketed(c);
    }
    loop_body(t, condition);
    g_array_set_size(c->counters, outer_counters);
    if (hoists) emit(c, "} ");
}

// Always moves on by at least one token.
static void copy_statement(Translator *t) {
    Cursor *c = &t->cursor;
    const Token *first = c->next;
    copy_expression(c, ";");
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
        copy_bracketed(c);
        loop_body(t, condition);
    } else if (token_among(c->next, " if switch ")) {
        bool is_if = at(c, "if");
        copy(c);
        if (at(c, "(")) copy_bracketed(c);
        governed(t);
        if (is_if && copy_if(c, "else")) governed(t);
    } else if (copy_if(c, "do")) {
        loop_body(t, NULL);
        copy_statement(t);
    } else if (at(c, "default") || (at(c, "case") && !g_hash_table_contains(c->declared, "case"))) {
        copy_constant(c, ":");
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
