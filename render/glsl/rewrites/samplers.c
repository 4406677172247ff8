// Every texture is an ordinary 2D one, so calls on a sampler1D or a sampler2DRect get other coordinates.
// A gather becomes plain reads, which every engine has.
#include "glsl/rewrites/rewrites.h"

static Node *wrap(Tree *tree, Node *node, const char *glsl) {
    return NODE_REPLACING(tree, node, glsl, CHILDREN(node));
}

static Node *along_line(Tree *tree, Node *call) {
    if (node_is(call, NODE_BUILTIN, "textureSize")) return wrap(tree, call, "$.x");
    call->child[1] = wrap(tree, call->child[1], strstr(call->text, "Fetch") ? "ivec2($, 0)" : "vec2($, 0.5)");
    return call;
}

// A rectangle has no levels, so its calls name none.
static Node *in_texels(Tree *tree, Node *call) {
    if (word_among(call->text, " textureSize texelFetch "))
        call->child[call->count - 1] = wrap(tree, call->child[call->count - 1], "$, 0");
    else
        call->child[1] = NODE_REPLACING(tree, call->child[1], "($) / vec2(textureSize($, 0))",
                                        CHILDREN(call->child[1], call->child[0]));
    return call;
}

static Node *gather(Tree *tree, Node *call) {
    int written = strstr(call->text, "Offset") ? 3 : 2;
    if (call->count < written || call->count > written + 1) return call;
    if (written == 2) call->child[1] = wrap(tree, call->child[1], "$, ivec2(0)");
    if (call->count == written) call->child[written - 1] = wrap(tree, call->child[written - 1], "$, 0");
    call->text = "gatherWithOffset"; // in shaders/shadertoy/wrapper.glsl
    return call;
}

static Node *readdress(Tree *tree, Node *node) {
    bool gathers =
        node->kind == NODE_BUILTIN && node->count > 1 && g_str_has_prefix(node->text, "textureGather");
    if (gathers && g_strcmp0(node->child[0]->type->name, "sampler2D") == 0) node = gather(tree, node);
    Addressing addressing =
        node->kind == NODE_BUILTIN && node->count > 0 ? node->child[0]->type->addressing : 0;
    if (addressing == ADDRESSING_USUAL || (node->count < 2 && !node_is(node, NODE_BUILTIN, "textureSize")))
        return node;
    return addressing == ADDRESSING_LINE ? along_line(tree, node) : in_texels(tree, node);
}

void rewrite_samplers(Tree *tree) {
    if (tree->is_desktop) tree_rewrite(tree, readdress);
}
