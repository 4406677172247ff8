#include "glsl/entry.h"

#include "base/failure.h"

enum { MOST_INPUTS_IN_BLOCK = 32 }; // as many as drivers have

const char entry_declarations[] = "vec4 gl_FragColor, gl_FragData[1];";

// Shadertoy's shaders are GLSL ES 3.00 without saying so.
static bool speaks_of_main_image(const Source *source) {
    for (guint i = 0; i < source->files->len; i++) {
        const SourceFile *file = source->files->pdata[i];
        for (const Token *token = tokens_first(file->tokens); token->kind != TOKEN_END; token++)
            if (token_is(token, "mainImage")) return true;
    }
    return false;
}

Predefined entry_predefined(const Source *source) {
    static const char *const macros[] = {
        "GL_ES",
        "GL_FRAGMENT_PRECISION_HIGH",
        "HW_PERFORMANCE",
        "GL_OES_standard_derivatives",
        "GL_EXT_shader_texture_lod",
        NULL,
    };
    return (Predefined){.version = speaks_of_main_image(source) ? 300 : 100, .macros = macros};
}

static bool defines(const Node *node, const char *name) {
    return node->kind == NODE_FUNCTION && node->child[FUNCTION_BODY] && strcmp(node->symbol->name, name) == 0;
}

static bool takes_colour_and_position(const Node *function) {
    return function->count == FIRST_PARAMETER + 2 &&
           type_equals(function->child[FIRST_PARAMETER]->type, type_vector(TYPE_FLOAT, 4)) &&
           type_equals(function->child[FIRST_PARAMETER + 1]->type, type_vector(TYPE_FLOAT, 2));
}

const Node *entry_find(const Tree *tree, const Source *source) {
    const Node *main_image = NULL, *misfit = NULL;
    for (int i = 0; i < tree->root->count; i++) {
        const Node *node = tree->root->child[i];
        if (defines(node, "main") && node->count == FIRST_PARAMETER) return node;
        if (defines(node, "mainImage") && takes_colour_and_position(node)) main_image = node;
        if (defines(node, "main") || defines(node, "mainImage")) misfit = node;
    }
    if (main_image) return main_image;
    static const char COMPLAINT[] = "there is neither a mainImage(out vec4, in vec2) nor a main()";
    if (misfit)
        origin_fail(*misfit->origin, "%s", COMPLAINT);
    else
        fail_at(source_origin(source, G_MAXINT).file, 1, "%s", COMPLAINT);
    return NULL;
}

// A vec2 runs from 0 to 1 across the picture, a vertex colour is white, which leaves the picture as it is, and
// all else is zero. `name` is that of something of a basic type.
static const char *fed_value(Tree *tree, const char *name, const Type *type) {
    if (type_equals(type, type_vector(TYPE_FLOAT, 2))) return "samplePosition.xy / pictureSize";
    return workspace_printf(tree->space, "%s(%d)", type->name, strcasestr(name, "colo") != NULL);
}

// An array, or a block with more than basic members, is left for zeroing.
static void feed(Tree *tree, Node *input) {
    const Type *type = input->type;
    if (type_is_basic(type))
        input->child[0] = NODE_REPLACING(tree, input, fed_value(tree, input->symbol->name, type));
    if (type->kind != TYPE_STRUCT || type->member_count > MOST_INPUTS_IN_BLOCK) return;
    g_autoptr(GString) values = g_string_new(NULL);
    for (int i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        if (!type_is_basic(member->type)) return;
        g_string_append_printf(values, "%s%s", values->len ? ", " : "",
                               fed_value(tree, member->name, member->type));
    }
    input->child[0] =
        NODE_REPLACING(tree, input, workspace_printf(tree->space, "%s(%s)", type->name, values->str));
}

// Makes inputs and outputs ordinary globals. Returns the output to draw, or NULL.
static Symbol *connect_globals(Tree *tree) {
    Symbol *own_output = NULL, *supplied_output = NULL;
    for (int i = 0; i < tree->root->count; i++) {
        Node *node = tree->root->child[i];
        if (node->kind != NODE_VARIABLE) continue;
        Symbol *variable = node->symbol;
        if (variable->scope == SCOPE_SUPPLIED && word_among(variable->name, " gl_FragColor gl_FragData "))
            supplied_output = variable;
        if (variable->storage == STORAGE_OUT && !own_output) own_output = variable;
        if (variable->storage == STORAGE_IN && !node->child[0]) feed(tree, node);
        if (variable->storage == STORAGE_IN || variable->storage == STORAGE_OUT)
            variable->storage = STORAGE_PLAIN;
    }
    return own_output ? own_output : supplied_output;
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
    const Symbol *output = connect_globals(tree);
    const char *glsl = entry->count == FIRST_PARAMETER
                           ? workspace_printf(tree->space, "$(); return %s;", colour_of(tree, output))
                           : "vec4 colour = vec4(0, 0, 0, 1); $(colour, samplePosition.xy); return colour;";
    Node *call =
        NODE_REPLACING(tree, entry, glsl, CHILDREN(node_naming(tree->space, entry->symbol, entry->origin)));
    tree->entry = node_new(tree->space, (Node){NODE_BLOCK, CHILDREN(call), .origin = entry->origin});
    node_insert(tree->space, tree->root, tree->root->count,
                NODE_REPLACING(tree, entry, "vec4 runShader() $", CHILDREN(tree->entry)));
}
