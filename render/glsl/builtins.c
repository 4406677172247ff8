#include "glsl/builtins.h"

// A form is a letter for the result, then a colon and one for each parameter:
//   f i u b   a float, an int, a uint or a bool
//   F I U B   a scalar or a vector of those, as long as the others of the form
//   2 3 4     a vec2, a vec3 or a vec4
//   M V       any matrix; any vector of floats
//   S         a sampler, and whatever follows it
// Some letters are only results:
//   v         void
//   T O       the transpose of the first argument; the outer product of the two
//   X Z       one of the sampler's texels; its size
// Integers come first, since they would also pass for floats.
struct Builtin {
    const char *names, *forms;
    bool varies; // even if its arguments are constants
    bool needs_desktop;
};
#define DESKTOP(text) .forms = (text), .needs_desktop = true

static const Builtin builtins[] = {
    {" sin cos tan asin acos sinh cosh tanh asinh acosh atanh radians degrees exp log exp2 log2 sqrt"
     " inversesqrt floor ceil fract trunc round roundEven normalize ",
     .forms = "F:F"},
    {" min max ", .forms = "I:II I:Ii U:UU U:Uu F:FF F:Ff"},
    {" abs sign ", .forms = "I:I F:F"},
    {" clamp ", .forms = "I:III I:Iii U:UUU U:Uuu F:FFF F:Fff"},
    {" mix ", .forms = "I:IIB U:UUB B:BBB F:FFB F:FFF F:FFf"},
    {" length ", .forms = "f:F"},
    {" distance dot ", .forms = "f:FF"},
    {" pow reflect ", .forms = "F:FF"},
    {" step ", .forms = "F:FF F:fF"},
    {" smoothstep ", .forms = "F:FFF F:ffF"},
    {" mod ", .forms = "F:FF F:Ff"},
    {" atan ", .forms = "F:F F:FF"},
    {" cross ", .forms = "3:33"},
    {" faceforward ", .forms = "F:FFF"},
    {" refract ", .forms = "F:FFf"},
    {" texture textureProj textureLod textureOffset texelFetch texelFetchOffset textureProjOffset"
     " textureLodOffset textureProjLod textureProjLodOffset textureGrad textureGradOffset textureProjGrad"
     " textureProjGradOffset ",
     .forms = "X:S", .varies = true},
    {" textureSize ", .forms = "Z:S", .varies = true},
    {" dFdx dFdy fwidth ", .forms = "F:F", .varies = true},
    {" modf ", .forms = "F:FF", .varies = true},
    {" isnan isinf ", .forms = "B:F"},
    {" floatBitsToInt ", .forms = "I:F"},
    {" floatBitsToUint ", .forms = "U:F"},
    {" intBitsToFloat ", .forms = "F:I"},
    {" uintBitsToFloat ", .forms = "F:U"},
    {" packSnorm2x16 packUnorm2x16 packHalf2x16 ", .forms = "u:2"},
    {" unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16 ", .forms = "2:u"},
    {" matrixCompMult ", .forms = "M:MM"},
    {" outerProduct ", .forms = "O:VV"},
    {" transpose ", .forms = "T:M"},
    {" determinant ", .forms = "f:M"},
    {" inverse ", .forms = "M:M"},
    {" lessThan lessThanEqual greaterThan greaterThanEqual ", .forms = "B:FF"},
    {" equal notEqual ", .forms = "B:FF B:BB"},
    {" any all ", .forms = "b:B"},
    {" not ", .forms = "B:B"},
    {" st_assert ", .forms = "v:b v:bi", .varies = true}, // in shaders/shadertoy/wrapper.glsl

    {" fma ", DESKTOP("F:FFF")},
    {" ldexp ", DESKTOP("F:FI")},
    {" frexp ", DESKTOP("F:FI"), .varies = true},
    {" bitCount findLSB findMSB ", DESKTOP("I:U")},
    {" bitfieldReverse ", DESKTOP("I:I U:U")},
    {" bitfieldExtract ", DESKTOP("I:Iii U:Uii")},
    {" bitfieldInsert ", DESKTOP("I:IIii U:UUii")},
    {" uaddCarry usubBorrow ", DESKTOP("U:UUU"), .varies = true},
    {" umulExtended imulExtended ", DESKTOP("v:UUUU"), .varies = true},
    {" packUnorm4x8 packSnorm4x8 ", DESKTOP("u:4")},
    {" unpackUnorm4x8 unpackSnorm4x8 ", DESKTOP("4:u")},
    {" textureGather textureGatherOffset ", DESKTOP("X:S"), .varies = true},
    {" textureQueryLod ", DESKTOP("2:S"), .varies = true},
    {" textureQueryLevels ", DESKTOP("i:S"), .varies = true},
};

// GLSL ES 1.00 and its extensions name a texture function after its sampler.
static const char *const older_names[][2] = {
    {" texture2D textureCube ", "texture"}, {" texture2DLod texture2DLodEXT ", "textureLod"},
    {" texture2DProj ", "textureProj"},     {" texture2DProjLodEXT ", "textureProjLod"},
    {" texture2DGradEXT ", "textureGrad"},  {" texture2DProjGradEXT ", "textureProjGrad"},
};

// So does early desktop GLSL. Its finer and coarser derivatives may all be the same.
static const char *const desktop_names[][2] = {
    {" texture1D texture3D texture2DRect ", "texture"},
    {" texture1DLod texture3DLod textureCubeLod texture2DLodARB ", "textureLod"},
    {" texture3DProj ", "textureProj"},
    {" texture2DProjLod ", "textureProjLod"},
    {" texture2DGrad texture2DGradARB ", "textureGrad"},
    {" dFdxFine dFdxCoarse ", "dFdx"},
    {" dFdyFine dFdyCoarse ", "dFdy"},
    {" fwidthFine fwidthCoarse ", "fwidth"},
};

static const char *desktop_spelling(const char *name) {
    for (size_t i = 0; strlen(name) >= strlen("dFdxFine") && i < G_N_ELEMENTS(desktop_names); i++)
        if (word_among(name, desktop_names[i][0])) return desktop_names[i][1];
    return NULL;
}

bool builtin_needs_desktop(const char *name) {
    return desktop_spelling(name) || builtin_named(name)->needs_desktop;
}

const char *builtin_spelling(const char *name) {
    if (desktop_spelling(name)) return desktop_spelling(name);
    for (size_t i = 0; *name == 't' && i < G_N_ELEMENTS(older_names); i++)
        if (word_among(name, older_names[i][0])) return older_names[i][1];
    return name;
}

const Builtin *builtin_named(const char *name) {
    name = builtin_spelling(name);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        if (word_among(name, builtins[i].names)) return &builtins[i];
    return NULL;
}

bool builtin_is_constant(const Builtin *builtin) { return !builtin->varies; }

// `size` is the length of the form's vectors.
static const Type *type_for(char letter, int size) {
    static const char LETTERS[] = "biuf"; // in the order of TypeKind
    if (g_ascii_isdigit(letter)) return type_vector(TYPE_FLOAT, letter - '0');
    const char *scalar = strchr(LETTERS, g_ascii_tolower(letter));
    if (!scalar) return &type_unknown;
    return type_vector(TYPE_BOOL + (scalar - LETTERS), g_ascii_isupper(letter) ? size : 1);
}

static bool takes(const char *parameters, const Node *call, int size) {
    if (*parameters == 'S') return call->child[0]->type->kind == TYPE_SAMPLER;
    if ((int)strcspn(parameters, " ") != call->count) return false;
    for (int i = 0; i < call->count; i++) {
        const Type *given = call->child[i]->type;
        if (parameters[i] == 'M' && type_is_matrix(given)) continue;
        if (!type_converts(given,
                           parameters[i] == 'V' ? type_for('F', given->rows) : type_for(parameters[i], size)))
            return false;
    }
    return true;
}

static const Type *result_for(char letter, const Node *call, int size) {
    static const Type nothing = {.name = "void", .kind = TYPE_VOID};
    const Type *first = call->child[0]->type;
    switch (letter) {
    case 'v': return &nothing;
    case 'M': return first;
    case 'T': return type_matrix(TYPE_FLOAT, first->rows, first->columns);
    case 'O': return type_matrix(TYPE_FLOAT, call->child[1]->type->rows, first->rows);
    case 'X': return first->element;
    case 'Z':
        if (first->addressing == ADDRESSING_LINE) return type_scalar(TYPE_INT);
        return type_vector(TYPE_INT, strstr(first->name, "3D") || strstr(first->name, "Array") ? 3 : 2);
    default: return type_for(letter, size);
    }
}

const Type *builtin_result(const Builtin *builtin, const Node *call) {
    int size = 1;
    for (int i = 0; i < call->count; i++) size = MAX(size, call->child[i]->type->rows);
    for (const char *colon = builtin->forms; call->count > 0 && (colon = strchr(colon + 1, ':'));)
        if (takes(colon + 1, call, size)) return result_for(colon[-1], call, size);
    return &type_unknown;
}
