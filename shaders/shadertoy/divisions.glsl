// Every divisor of the shader's passes through this. A GPU divides by zero to give infinity, which many shaders
// count on. An older llvmpipe that can see the zero, after inlining and unrolling, draws whatever was in memory.
// It does not see that the least subnormal number is the same thing.
#define FOR_VECTOR(type)                                                                                     \
    type divisor(type x) { return uintBitsToFloat(max(floatBitsToUint(x), 1u)); }
FOR_VECTOR(float)
FOR_VECTOR(vec2)
FOR_VECTOR(vec3)
FOR_VECTOR(vec4)
#define FOR_ROWS(two, three, four)                                                                           \
    two divisor(two x) { return two(divisor(x[0]), divisor(x[1])); }                                         \
    three divisor(three x) { return three(divisor(x[0]), divisor(x[1]), divisor(x[2])); }                    \
    four divisor(four x) { return four(divisor(x[0]), divisor(x[1]), divisor(x[2]), divisor(x[3])); }
FOR_ROWS(mat2x2, mat3x2, mat4x2)
FOR_ROWS(mat2x3, mat3x3, mat4x3)
FOR_ROWS(mat2x4, mat3x4, mat4x4)

// The shader's smoothstep(), which with equal edges hides just such a division.
#define FOR_TYPES(edge, type)                                                                                \
    type smoothOrSharpStep(edge from, edge to, type x) {                                                     \
        type t = clamp((x - from) / divisor(to - from), 0.0, 1.0);                                           \
        return t * (t * (3.0 - 2.0 * t));                                                                    \
    }
FOR_TYPES(float, float)
FOR_TYPES(float, vec2)
FOR_TYPES(float, vec3)
FOR_TYPES(float, vec4)
FOR_TYPES(vec2, vec2)
FOR_TYPES(vec3, vec3)
FOR_TYPES(vec4, vec4)
