#include "scenes/shadertoy/glsl/names.h"

static const char SINCE_100[] =
    " const uniform in out inout invariant struct void true false if else for while do break continue return"
    " discard float int bool vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D"
    " samplerCube radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign"
    " floor ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize faceforward"
    " reflect refract matrixCompMult lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any"
    " all not ";

static const char SINCE_300[] =
    " switch case default layout centroid flat smooth uint uvec2 uvec3 uvec4 mat2x2 mat2x3 mat2x4 mat3x2"
    " mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 sampler3D sampler2DShadow samplerCubeShadow sampler2DArray"
    " sampler2DArrayShadow isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D"
    " usamplerCube usampler2DArray sinh cosh tanh asinh acosh atanh trunc round roundEven modf isnan isinf"
    " floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 unpackSnorm2x16"
    " packUnorm2x16 unpackUnorm2x16 packHalf2x16 unpackHalf2x16 outerProduct transpose determinant inverse"
    " textureSize texture textureProj textureLod textureOffset texelFetch texelFetchOffset textureProjOffset"
    " textureLodOffset textureProjLod textureProjLodOffset textureGrad textureGradOffset textureProjGrad"
    " textureProjGradOffset dFdx dFdy fwidth ";

// What stands for a word that desktop GLSL lacks or gets wrong. The last three are in shaders/shadertoy/wrapper.glsl.
static const char *const stand_ins[][2] = {
    {"varying", "in"},
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"textureCube", "texture"},
    {"gl_FragCoord", "samplePosition"},
    {"st_assert", "paintIfFalse"},
    {"smoothstep", "smoothOrSharpStep"},
};

// Telling a swizzle from a struct's member would take the types, so neither is renamed.
static bool could_be_swizzle(const char *word) {
    size_t length = strspn(word, "xyzwrgbastpq");
    return length <= 4 && !word[length];
}

const char *spell(const Token *word, int version, bool declared, GStringChunk *strings) {
    for (size_t i = 0; !declared && i < G_N_ELEMENTS(stand_ins); i++)
        if (token_is(word, stand_ins[i][0])) return stand_ins[i][1];
    bool is_drivers = g_str_has_prefix(word->text, "gl_") && !token_among(word, " gl_FragColor gl_FragData ");
    if (is_drivers || could_be_swizzle(word->text) || token_among(word, SINCE_100) ||
        (token_among(word, SINCE_300) && (version >= 300 || !declared)))
        return word->text;
    g_autofree char *renamed = g_strconcat(RENAMED_PREFIX, word->text, NULL);
    return g_string_chunk_insert(strings, renamed);
}
