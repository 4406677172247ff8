#include "glsl/entry.h"

#include "base/failure.h"

// 0 if it has no #version.
static int stated_version(const Source *source) {
    for (guint i = 0; i < source->added->len; i++) {
        const SourceFile *file = source->added->pdata[i];
        for (const Token *token = tokens_first(file->tokens); token->kind != TOKEN_END; token++)
            if (token_starts_directive(token) && token_is(token + 1, "version"))
                return (int)g_ascii_strtoll(token[2].text, NULL, 10);
    }
    return 0;
}

bool entry_is_desktop(const Source *source) {
    int version = stated_version(source);
    return version >= 330 || (version >= 110 && version <= 150);
}

const char *entry_declarations(bool is_desktop) {
    return is_desktop ? "vec4 gl_FragColor, gl_FragData[8]; in vec4 gl_Color, gl_TexCoord[8];"
                      : "vec4 gl_FragColor, gl_FragData[1];";
}

// Shadertoy's shaders are GLSL ES 3.00 without saying so.
static bool speaks_of_shadertoy(const Source *source) {
    return source_count(source, NULL, "mainImage") || source_count(source, NULL, "mainCubemap") ||
           source_count(source, NULL, "mainSound");
}

Predefined entry_predefined(const Source *source) {
    static const char *const of_webgl[] = {
        "GL_ES",
        "GL_FRAGMENT_PRECISION_HIGH",
        "HW_PERFORMANCE",
        "GL_OES_standard_derivatives",
        "GL_EXT_shader_texture_lod",
        NULL,
    };
    static const char *const of_desktop[] = {"GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH",
                                             "HW_PERFORMANCE", NULL};
    enum { FIRST_WITH_PROFILES = 150 };
    if (entry_is_desktop(source))
        return (Predefined){.macros = of_desktop + (stated_version(source) < FIRST_WITH_PROFILES)};
    return (Predefined){.version = speaks_of_shadertoy(source) ? 300 : 100, .macros = of_webgl};
}

enum { MOST_PARAMETERS = 4 };

// Where two fit, the earlier is taken. The wrapper has what is passed to them.
static const struct Form {
    Product product;
    const char *name, *parameters[MOST_PARAMETERS + 1];
    const char *call; // '$' is the function
} forms[] = {
    {PRODUCT_PICTURE, "main", {0}, NULL},
    {PRODUCT_PICTURE,
     "mainImage",
     {"vec4", "vec2"},
     "vec4 colour = vec4(0, 0, 0, 1); $(colour, samplePosition.xy); return colour;"},
    {PRODUCT_CUBE,
     "mainCubemap",
     {"vec4", "vec2", "vec3", "vec3"},
     "vec4 colour = vec4(0, 0, 0, 1); $(colour, samplePosition.xy, vec3(0), cubeDirection()); return colour;"},
    {PRODUCT_SOUND, "mainSound", {"int", "float"}, "return vec4($(soundSample(), soundSeconds()), 0, 1);"},
    {PRODUCT_SOUND, "mainSound", {"float"}, "return vec4($(soundSeconds()), 0, 1);"},
    {0},
};

static bool defines(const Node *node, const char *name) {
    return node->kind == NODE_FUNCTION && node->child[FUNCTION_BODY] && strcmp(node->symbol->name, name) == 0;
}

static bool has_form(const Node *node, const struct Form *form) {
    if (!defines(node, form->name) ||
        node->count != FIRST_PARAMETER + (int)g_strv_length((char **)form->parameters))
        return false;
    for (int i = 0; form->parameters[i]; i++)
        if (g_strcmp0(node->child[FIRST_PARAMETER + i]->type->name, form->parameters[i]) != 0) return false;
    return true;
}

const Node *entry_find(const Tree *tree, const Source *source, Product product) {
    static const char *const complaints[] = {
        [PRODUCT_PICTURE] = "there is neither a mainImage(out vec4, in vec2) nor a main()",
        [PRODUCT_CUBE] = "there is no mainCubemap(out vec4, in vec2, in vec3, in vec3)",
        [PRODUCT_SOUND] = "there is no vec2 mainSound(int, float)"};
    const Node *misfit = NULL;
    for (const struct Form *form = forms; form->name; form++)
        for (int i = 0; form->product == product && i < tree->root->count; i++) {
            const Node *node = tree->root->child[i];
            if (has_form(node, form)) return node;
            if (defines(node, form->name)) misfit = node;
        }
    if (misfit)
        origin_fail(*misfit->origin, "%s", complaints[product]);
    else
        fail_at(source_origin(source, G_MAXINT).file, 1, "%s", complaints[product]);
    return NULL;
}

// Makes outputs ordinary globals. Returns the one to draw, which has the lowest location, or NULL.
static Symbol *connect_outputs(Tree *tree) {
    Symbol *own = NULL, *supplied = NULL;
    for (int i = 0; i < tree->root->count; i++) {
        if (tree->root->child[i]->kind != NODE_VARIABLE) continue;
        Symbol *variable = tree->root->child[i]->symbol;
        if (variable->scope == SCOPE_SUPPLIED && word_among(variable->name, " gl_FragColor gl_FragData "))
            supplied = variable;
        if (variable->storage != STORAGE_OUT) continue;
        variable->storage = STORAGE_PLAIN;
        if (strcmp(variable->name, "gl_FragDepth") == 0) continue;
        if (!own || variable->layout.location < own->layout.location) own = variable;
    }
    return own && (own->mentions > 0 || !supplied) ? own : supplied;
}

static const char *colour_of(Tree *tree, const Symbol *output) {
    static const char *const missing_channels[] = {", 0, 0, 1", ", 0, 1", ", 1", ""};
    if (!output) return "vec4(0)";
    bool is_array = output->type->kind == TYPE_ARRAY;
    const Type *type = is_array ? output->type->element : output->type;
    if (type->columns == 1)
        return workspace_printf(tree->space, "vec4(%s%s%s)", output->spelling, is_array ? "[0]" : "",
                                missing_channels[type->rows - 1]);
    workspace_refuse(tree->space, output->origin, "the output '%s' must be a number or a vector",
                     output->name);
    return "";
}

void entry_connect(Tree *tree, const Node *entry) {
    const Symbol *output = connect_outputs(tree);
    const struct Form *form = forms;
    while (!has_form(entry, form)) form++;
    const char *glsl =
        form->call ? form->call : workspace_printf(tree->space, "$(); return %s;", colour_of(tree, output));
    Node *call =
        NODE_REPLACING(tree, entry, glsl, CHILDREN(node_naming(tree->space, entry->symbol, entry->origin)));
    tree->entry = node_new(tree->space, (Node){NODE_BLOCK, CHILDREN(call), .origin = entry->origin});
    node_insert(tree->space, tree->root, tree->root->count,
                NODE_REPLACING(tree, entry, "vec4 runShader() $", CHILDREN(tree->entry)));
}
