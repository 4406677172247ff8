#include "glsl/translate.h"

#include "glsl/analyses/analyses.h"
#include "glsl/entry.h"
#include "glsl/inputs.h"
#include "glsl/parse.h"
#include "glsl/print.h"
#include "glsl/rewrites/rewrites.h"

// After "preprocess", "parse" and "connect", in order. tests/tools/stages prints the shader after any of them.
static const struct {
    const char *name;
    void (*run)(Tree *tree);
    Workarounds only_with, only_without;
} stages[] = {
    {"counters", .run = analyse_counters},
    {"returns", .run = rewrite_returns}, // which declares variables, so they are weighed
    {"weight", .run = analyse_weight},
    {"reach", .run = analyse_reach},
    {"operands", .run = rewrite_operands, .only_with = WORKAROUND_OPERANDS},
    {"arcs", .run = rewrite_arcs},
    {"indices", .run = rewrite_indices},
    {"samplers", .run = rewrite_samplers},
    {"powers", .run = rewrite_powers, .only_with = WORKAROUND_POWERS},
    {"constants", .run = rewrite_constants, .only_with = WORKAROUND_CONSTANTS},
    {"divisions", .run = rewrite_divisions, .only_with = WORKAROUND_DIVISIONS},
    {"loops", .run = rewrite_loops, .only_with = WORKAROUND_LOOPS},
    {"zeroing-by-loops", .run = rewrite_zeroing_by_loops, .only_with = WORKAROUND_ZEROING_LOOPS},
    {"zeroing", .run = rewrite_zeroing, .only_without = WORKAROUND_ZEROING_LOOPS},
};

static bool is_discard(const Node *node, const void *unused G_GNUC_UNUSED) {
    return node_is(node, NODE_JUMP, "discard");
}

static bool is_loop(const Node *node, const void *unused G_GNUC_UNUSED) { return node_is_loop(node); }

// Each definition is a file of its own, so nothing in one can reach into the next.
static Source *preamble_for(TranslateOptions options) {
    Source *preamble = source_new();
    source_add_text(preamble, "prelude", options.prelude ? options.prelude : "");
    for (guint i = 0; options.definitions && i < options.definitions->len; i++) {
        g_auto(GStrv) sides = g_strsplit(options.definitions->pdata[i], "=", 2);
        g_autofree char *line = g_strdup_printf("#define %s %s", sides[0], sides[1] ? sides[1] : "1");
        source_add_text(preamble, "-D", line);
    }
    return preamble;
}

// The types of the supplied names are not known yet, so this tree is only looked at, and each printing parses
// the tokens again.
Translation *translate_shader(const Source *source, TranslateOptions options) {
    g_autoptr(Translation) result = g_new(Translation, 1);
    *result = (Translation){.product = options.product,
                            .is_desktop = entry_is_desktop(source),
                            .source = source,
                            .preamble = preamble_for(options),
                            .space = workspace_new()};
    Predefined predefined = entry_predefined(source);
    predefined.preamble = result->preamble;
    predefined.ignored = options.ignored;
    if (!(result->tokens = glsl_preprocess(result->space, source, predefined))) return NULL;
    const Token *tokens = tokens_first(result->tokens), *nothing = tokens + result->tokens->len - 1;
    const Tree *tree = glsl_parse(result->space, nothing, tokens, result->is_desktop);
    if (!tree) return NULL;
    result->uniforms = glsl_list_uniforms(tree, SCOPE_GLOBAL);
    const Node *entry = result->space->failed ? NULL : entry_find(tree, source, options.product);
    if (!entry) return NULL;
    result->has_main = entry->count == FIRST_PARAMETER;
    result->discards = node_any(tree->root, is_discard, NULL);
    return g_steal_pointer(&result);
}

void translation_free(Translation *translation) {
    if (!translation) return;
    g_clear_pointer(&translation->uniforms, g_array_unref);
    g_clear_pointer(&translation->tokens, g_array_unref);
    workspace_free(translation->space);
    source_free(translation->preamble);
    g_free(translation);
}

bool translation_mentions(const Translation *translation, const char *name) {
    for (const Token *token = tokens_first(translation->tokens); token->kind != TOKEN_END; token++)
        if (token_is(token, name)) return true;
    return false;
}

bool translation_may_index(const Translation *translation, const char *name, int index) {
    for (const Token *token = tokens_first(translation->tokens); token->kind != TOKEN_END; token++) {
        if (!token_is(token, name)) continue;
        bool is_plain = token_is(token + 1, "[") && token[2].kind == TOKEN_NUMBER && token_is(token + 3, "]");
        if (!is_plain || g_ascii_strtoll(token[2].text, NULL, 0) == index) return true;
    }
    return false;
}

static bool ends_at(PrintOptions options, const char *stage) {
    return g_strcmp0(options.last_stage, stage) == 0;
}

static void run_stages(Tree *tree, const Translation *translation, PrintOptions options) {
    if (ends_at(options, "parse")) return;
    inputs_feed(tree, options.inputs);
    entry_connect(tree, entry_find(tree, translation->source, translation->product));
    if (ends_at(options, "connect")) return;
    for (size_t i = 0; i < G_N_ELEMENTS(stages) && !tree->space->failed; i++) {
        bool skipped =
            (stages[i].only_with & ~options.workarounds) || (stages[i].only_without & options.workarounds);
        if (!skipped) stages[i].run(tree);
        if (ends_at(options, stages[i].name)) return;
    }
}

static bool print_into(Printout *result, const Translation *translation, PrintOptions options) {
    const Token *tokens = tokens_first(translation->tokens);
    if (ends_at(options, "preprocess")) return glsl_print_tokens(result->space, tokens, result->glsl);

    source_add_text(result->supplied, "outputs", entry_declarations(translation->is_desktop));
    source_add_text(result->supplied, "parameters", options.supplied ? options.supplied : "");
    g_autoptr(GArray) supplied = glsl_preprocess(result->space, result->supplied, (Predefined){0});
    Tree *tree =
        supplied ? glsl_parse(result->space, tokens_first(supplied), tokens, translation->is_desktop) : NULL;
    if (!tree) return false;
    run_stages(tree, translation, options);
    result->uniforms = glsl_list_uniforms(tree, SCOPE_GLOBAL);
    result->supplied_uniforms = glsl_list_uniforms(tree, SCOPE_SUPPLIED);
    result->unfed_inputs = glsl_list_unfed_inputs(tree);
    result->loops = tree->zeroes_by_loops || node_any(tree->root, is_loop, NULL);
    return glsl_print_tree(tree, result->glsl);
}

Printout *translation_print(const Translation *translation, PrintOptions options) {
    g_autoptr(Printout) result = g_new(Printout, 1);
    *result = (Printout){.glsl = source_new(), .supplied = source_new(), .space = workspace_new()};
    return print_into(result, translation, options) ? g_steal_pointer(&result) : NULL;
}

void printout_free(Printout *printout) {
    if (!printout) return;
    source_free(printout->glsl);
    source_free(printout->supplied);
    g_clear_pointer(&printout->uniforms, g_array_unref);
    g_clear_pointer(&printout->supplied_uniforms, g_array_unref);
    g_clear_pointer(&printout->unfed_inputs, g_array_unref);
    workspace_free(printout->space);
    g_free(printout);
}

Source *glsl_expand(const Source *source) {
    g_autoptr(Workspace) space = workspace_new();
    g_autoptr(GArray) tokens = glsl_preprocess(space, source, (Predefined){.keeps_directives = true});
    g_autoptr(Source) glsl = source_new();
    return tokens && glsl_print_tokens(space, tokens_first(tokens), glsl) ? g_steal_pointer(&glsl) : NULL;
}
