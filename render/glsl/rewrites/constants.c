// GLSL calls `inverse(mat2(2))` a constant, but glslang cannot work it out, and refuses a global `const`
// that it cannot. So that global becomes a plain one, and with it all that are made from it.
#include "glsl/rewrites/rewrites.h"

static const char NOT_FOLDED[] =
    " sinh cosh tanh asinh acosh atanh matrixCompMult transpose determinant inverse floatBitsToInt"
    " floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 packUnorm2x16 packHalf2x16 unpackSnorm2x16"
    " unpackUnorm2x16 unpackHalf2x16 fma ldexp bitCount findLSB findMSB bitfieldReverse bitfieldExtract"
    " bitfieldInsert packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 ";

static bool defeats_glslang(const Node *node, const void *unused G_GNUC_UNUSED) {
    if (node->kind == NODE_NAME)
        return node->symbol->constant && node->symbol->storage == STORAGE_PLAIN &&
               node->symbol->scope != SCOPE_BUILTIN;
    return node->kind == NODE_BUILTIN && word_among(node->text, NOT_FOLDED);
}

void rewrite_constants(Tree *tree) {
    for (int i = 0; i < tree->root->count; i++) {
        const Node *global = tree->root->child[i];
        if (global->kind != NODE_VARIABLE || !global->symbol->constant || global->symbol->has_value) continue;
        if (node_any(global->child[0], defeats_glslang, NULL)) global->symbol->storage = STORAGE_PLAIN;
    }
}
