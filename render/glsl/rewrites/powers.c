// GLSL leaves a negative number's powers undefined, and we give NaN as a browser does. A compiler that multiplies out
// pow(x, 5.0) gives the true value instead, and shaders that were written with one count on that.
#include "glsl/rewrites/rewrites.h"

#include <math.h>

static Node *allow_negative_base(Tree *tree, Node *node) {
    if (!node_is(node, NODE_BUILTIN, "pow") || !type_equals(node->type, type_scalar(TYPE_FLOAT)) ||
        node->child[1]->kind != NODE_LITERAL)
        return node;
    double remainder = fmod(g_ascii_strtod(node->child[1]->text, NULL), 2);
    if (remainder == 1) node->text = "oddPower"; // in shaders/shadertoy/wrapper.glsl
    if (remainder == 0)
        node->child[0] = NODE_REPLACING(tree, node->child[0], "abs($)", CHILDREN(node->child[0]));
    return node;
}

void rewrite_powers(Tree *tree) { tree_rewrite_outside_constants(tree, allow_negative_base); }
