#include "arithmetic.glsl"

float lengthOf(float v) { return abs(v); }
float lengthOf(vec2 v) { return sqrt(dot(v, v)); }
float lengthOf(vec3 v) { return sqrt(dot(v, v)); }
float lengthOf(vec4 v) { return sqrt(dot(v, v)); }

// clang-format off
#define FOR_TYPE(Vector, Mask)                                                                     \
    float distanceBetween(Vector a, Vector b) { return length(a - b); }                            \
    Vector unitVector(Vector v) { return v * (1.0 / length(v)); }                                  \
    Vector reflection(Vector ray, Vector normal) { return ray - 2.0 * dot(normal, ray) * normal; } \
    Vector facing(Vector normal, Vector ray, Vector reference) {                                   \
        return mix(-normal, normal, Mask(dot(reference, ray) < 0.0));                              \
    }                                                                                              \
    Vector refraction(Vector ray, Vector normal, float ratio) {                                    \
        float cosine = dot(normal, ray), k = 1.0 - ratio * ratio * (1.0 - cosine * cosine);        \
        return mix(ratio * ray - (ratio * cosine + sqrt(k)) * normal, Vector(0), Mask(k < 0.0));   \
    }
FOR_TYPE(float, bool)
FOR_TYPE(vec2, bvec2)
FOR_TYPE(vec3, bvec3)
FOR_TYPE(vec4, bvec4)
// clang-format on

vec3 crossProduct(vec3 a, vec3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

float determinantOf(mat2 m) { return m[0][0] * m[1][1] - m[1][0] * m[0][1]; }
float determinantOf(mat3 m) { return dot(m[0], cross(m[1], m[2])); }

mat2 inverseOf(mat2 m) { return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]) * (1.0 / determinant(m)); }

mat3 inverseOf(mat3 m) {
    return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

// The vector at right angles to all three, as the cross product is to two.
vec4 crossOfThree(vec4 a, vec4 b, vec4 c) {
    return vec4(determinant(mat3(a.yzw, b.yzw, c.yzw)), -determinant(mat3(a.xzw, b.xzw, c.xzw)),
                determinant(mat3(a.xyw, b.xyw, c.xyw)), -determinant(mat3(a.xyz, b.xyz, c.xyz)));
}

float determinantOf(mat4 m) { return dot(m[0], crossOfThree(m[1], m[2], m[3])); }

mat4 inverseOf(mat4 m) {
    mat4 cofactors = mat4(crossOfThree(m[1], m[2], m[3]), -crossOfThree(m[0], m[2], m[3]),
                          crossOfThree(m[0], m[1], m[3]), -crossOfThree(m[0], m[1], m[2]));
    return transpose(cofactors) * (1.0 / determinant(m));
}
