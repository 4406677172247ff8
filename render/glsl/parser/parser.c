#include "glsl/parser/parser.h"

#include "base/failure.h"
#include "glsl/estimate.h"
#include "glsl/evaluate.h"
#include "glsl/parse.h"

#include <math.h>

static const char RESERVED[] =
    " const uniform varying in out inout invariant struct void true false if else for"
    " while do break continue return discard float int bool vec2 vec3 vec4 ivec2"
    " ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D samplerCube ";

const Token *parser_take(Parser *p) { return parser_at_end(p) ? p->next : p->next++; }

bool parser_accept(Parser *p, const char *text) {
    if (!parser_at(p, text)) return false;
    p->next++;
    return true;
}

void parser_refuse(Parser *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    workspace_refuse(p->space, p->next->origin, "%s", message);
    while (!parser_at_end(p)) p->next++;
}

void parser_refuse_token(Parser *p, const char *wanted) {
    if (parser_at_end(p))
        parser_refuse(p, "syntax error: expected %s, but the shader ends", wanted);
    else
        parser_refuse(p, "syntax error: expected %s before '%s'", wanted, p->next->text);
}

void parser_expect(Parser *p, const char *text) {
    if (!parser_accept(p, text)) parser_refuse_token(p, workspace_printf(p->space, "'%s'", text));
}

const Token *parser_expect_name(Parser *p) {
    if (p->next->kind != TOKEN_WORD || word_among(p->next->text, RESERVED)) parser_refuse_token(p, "a name");
    return parser_take(p);
}

Node *parser_gather(Parser *p, guint first, Node node) {
    node.count = (int)(p->pending->len - first);
    node.child = node.count > 0 ? (Node **)p->pending->pdata + first : NULL;
    Node *whole = node_new(p->space, node);
    g_ptr_array_set_size(p->pending, (int)first);
    return whole;
}

static void check_closing(Workspace *space, const Token *opener, const Token *closer) {
    if (!opener)
        workspace_refuse(space, closer->origin, "this '%s' closes nothing", closer->text);
    else if (*opener->text != strchr(")(][}{", *closer->text)[1])
        workspace_refuse(space, token_is(opener, "{") ? closer->origin : opener->origin,
                         "a '%s' is closed by a '%s'", opener->text, closer->text);
}

// A bracket without its partner would otherwise be reported far from where it is.
static void check_tokens(Workspace *space, const Token *token) {
    const Token *open[DEEPEST_NESTING];
    int depth = 0;
    for (; token->kind != TOKEN_END && !space->failed; token++) {
        if (token->kind == TOKEN_STRAY && strlen(token->text) > LONGEST_TOKEN) {
            workspace_refuse(space, token->origin, "a word has over %d letters", LONGEST_TOKEN);
        } else if (token->kind == TOKEN_STRAY) {
            workspace_refuse(space, token->origin, "'%s' has no meaning in GLSL", token->text);
        } else if (token_is_mark(token, "([{")) {
            if (depth < DEEPEST_NESTING)
                open[depth++] = token;
            else
                workspace_refuse(space, token->origin, "brackets nest over %d deep", DEEPEST_NESTING);
        } else if (token_is_mark(token, ")]}")) {
            check_closing(space, depth > 0 ? open[--depth] : NULL, token);
        }
    }
    if (depth > 0)
        workspace_refuse(space, open[depth - 1]->origin, "this '%s' is never closed", open[depth - 1]->text);
}

static Parser parser_new(Workspace *space) {
    return (Parser){
        .tree = WORKSPACE_NEW(space, Tree, .space = space),
        .space = space,
        .visible = g_hash_table_new(g_str_hash, g_str_equal),
        .declared = g_ptr_array_new(),
        .pending = g_ptr_array_new(),
    };
}

static void parser_clear(Parser *p) {
    g_hash_table_unref(p->visible);
    g_ptr_array_unref(p->declared);
    g_ptr_array_unref(p->pending);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, parser_clear)

static void parse_globals(Parser *p, const Token *tokens) {
    check_tokens(p->space, tokens);
    scope_open(p);
    for (p->next = tokens; !parser_at_end(p) && !p->space->failed;)
        if (!parser_accept(p, ";")) parse_declaration(p);
}

Tree *glsl_parse(Workspace *space, const Token *supplied, const Token *shader, bool is_desktop) {
    g_auto(Parser) p = parser_new(space);
    p.tree->is_desktop = is_desktop;
    scopes_start(&p);
    parse_globals(&p, supplied);
    guint supplied_count = p.pending->len;
    parse_globals(&p, shader);
    while (supplied_count-- > 0) {
        const Node *declaration = p.pending->pdata[supplied_count];
        if (declaration->kind == NODE_VARIABLE && declaration->symbol->mentions == 0)
            g_ptr_array_remove_index(p.pending, supplied_count);
    }
    p.tree->root = parser_gather(&p, 0, (Node){NODE_STATEMENTS, .origin = p.next->origin});
    return space->failed ? NULL : p.tree;
}

bool glsl_parse_numbers(const Token *tokens, int *numbers, int most) {
    g_autoptr(Workspace) space = workspace_new();
    g_auto(Parser) p = parser_new(space);
    p.next = tokens;
    check_tokens(space, tokens);
    bool known = !space->failed;
    for (int i = 0; known && i < most && (i == 0 || !parser_at_end(&p)); i++)
        known = glsl_evaluate(parse_assignment(&p), &numbers[i]);
    if (space->failed) g_free(failure_take().message);
    return known && !space->failed && parser_at_end(&p);
}

double glsl_calculate(const char *text) {
    g_autoptr(Source) source = source_new();
    source_add_text(source, "formula", text);
    g_autoptr(Workspace) space = workspace_new();
    g_auto(Parser) p = parser_new(space);
    p.next = tokens_first(((const SourceFile *)source->added->pdata[0])->tokens);
    check_tokens(space, p.next);
    const Node *formula = space->failed ? NULL : parse_assignment(&p);
    if (space->failed) g_free(failure_take().message);
    return formula && !space->failed && parser_at_end(&p) ? glsl_estimate(formula) : NAN;
}
