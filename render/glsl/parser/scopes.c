// Every name of the author's gets RENAMED_PREFIX, so it can clash neither with what desktop GLSL reserves nor
// with the code that we put around the shader.
#include "glsl/parser/parser.h"

static const struct {
    const char *name, *spelling;
    TypeKind kind;
    int rows;
} builtin_variables[] = {
    {"gl_FragCoord", "samplePosition", TYPE_FLOAT, 4}, // in shaders/shadertoy/wrapper.glsl
    {"gl_PointCoord", "gl_PointCoord", TYPE_FLOAT, 2},
    {"gl_FragDepth", "gl_FragDepth", TYPE_FLOAT, 1},
    {"gl_FrontFacing", "gl_FrontFacing", TYPE_BOOL, 1},
};

void scopes_start(Parser *p) {
    for (const Type *type = builtin_types; type->name; type++)
        scope_declare(p, (Symbol){SYMBOL_TYPE, type->name, type->name, .type = type});
    for (const DesktopType *row = desktop_types; p->tree->is_desktop && row->name; row++)
        scope_declare(p, (Symbol){SYMBOL_TYPE, row->name, row->type.name, .type = &row->type});
    for (size_t i = 0; i < G_N_ELEMENTS(builtin_variables); i++)
        scope_declare(p, (Symbol){SYMBOL_VARIABLE, builtin_variables[i].name, builtin_variables[i].spelling,
                                  .type = type_vector(builtin_variables[i].kind, builtin_variables[i].rows)});
}

void scope_close(Parser *p) {
    p->scope--;
    while (p->declared->len > 0) {
        const Symbol *last = p->declared->pdata[p->declared->len - 1];
        if (last->scope <= p->scope) return;
        g_hash_table_insert(p->visible, (char *)last->name, last->hidden);
        g_ptr_array_set_size(p->declared, (int)p->declared->len - 1);
    }
}

// A name that is declared twice in one scope keeps its spelling: it is an overload, or a fault for the driver
// to report.
static const char *spell(Parser *p, const Symbol *symbol) {
    if (!symbol->name) return tree_fresh_spelling(p->tree, "unnamed");
    if (!symbol->hidden) return workspace_printf(p->space, RENAMED_PREFIX "%s", symbol->name);
    return symbol->hidden->scope == p->scope ? symbol->hidden->spelling
                                             : tree_fresh_spelling(p->tree, symbol->name);
}

Symbol *scope_declare(Parser *p, Symbol symbol) {
    symbol.scope = p->scope;
    symbol.hidden = symbol.name ? scope_find(p, symbol.name) : NULL;
    if (!symbol.spelling) symbol.spelling = spell(p, &symbol);
    Symbol *declared = workspace_copy(p->space, &symbol, sizeof symbol);
    if (!symbol.name) return declared;
    g_hash_table_insert(p->visible, (char *)symbol.name, declared);
    g_ptr_array_add(p->declared, declared);
    return declared;
}

Symbol *scope_find(const Parser *p, const char *name) { return g_hash_table_lookup(p->visible, name); }

Symbol *scope_resolve(Parser *p, const Token *name) {
    Symbol *symbol = scope_find(p, name->text);
    if (symbol) return symbol;
    symbol =
        WORKSPACE_NEW(p->space, Symbol, .name = name->text, .type = &type_unknown, .origin = name->origin);
    symbol->spelling = g_str_has_prefix(name->text, "gl_") ? name->text : spell(p, symbol);
    symbol->constant = g_str_has_prefix(name->text, "gl_Max") || g_str_has_prefix(name->text, "gl_Min");
    if (symbol->constant) symbol->type = type_scalar(TYPE_INT);
    return symbol;
}

const Type *scope_find_type(const Parser *p, const Token *token) {
    const Symbol *symbol = token->kind == TOKEN_WORD ? scope_find(p, token->text) : NULL;
    return symbol && symbol->kind == SYMBOL_TYPE ? symbol->type : NULL;
}

bool parser_at_keyword(const Parser *p, const char *keywords) {
    return p->next->kind == TOKEN_WORD && word_among(p->next->text, keywords) &&
           !scope_find(p, p->next->text);
}
