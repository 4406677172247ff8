// Numbers in fewer bits. All rounding is to the nearest, and to even at a tie.
#include "exponentials.glsl"

uint toFraction(float x, float levels) {
    return floatBitsToUint(fma(clamp(x, 0.0, 1.0), levels, ROUNDER)) & uint(levels);
}

uint packBytes(vec4 v) {
    return toFraction(v.x, 255.0) | toFraction(v.y, 255.0) << 8 | toFraction(v.z, 255.0) << 16 |
           toFraction(v.w, 255.0) << 24;
}

// From 0 to 255, or to 65535.
vec4 bytesOf(uint word) { return vec4(ivec4(word & 255u, word >> 8 & 255u, word >> 16 & 255u, word >> 24)); }
vec2 shortsOf(uint word) { return vec2(ivec2(word & 65535u, word >> 16)); }

vec4 unpackBytes(uint word) { return bytesOf(word) / 255.0; }

uint packSignedBytes(vec4 v) {
    ivec4 levels = ivec4(round(clamp(v, -1.0, 1.0) * 127.0)) & 255;
    return uint(levels.x | levels.y << 8 | levels.z << 16 | levels.w << 24);
}

vec4 unpackSignedBytes(uint word) {
    return max(vec4(ivec4(word << 24, word << 16, word << 8, word) >> 24) / 127.0, -1.0);
}

uint packShorts(vec2 v) { return toFraction(v.x, 65535.0) | toFraction(v.y, 65535.0) << 16; }
vec2 unpackShorts(uint word) { return shortsOf(word) / 65535.0; }

uint packSigned(vec2 v) {
    ivec2 levels = ivec2(round(clamp(v, -1.0, 1.0) * 32767.0));
    return uint(levels.x & 65535 | levels.y << 16);
}

vec2 unpackSigned(uint word) { return max(vec2(ivec2(word << 16, word) >> 16) / 32767.0, -1.0); }

// A half float has 13 bits less of mantissa, and an exponent that is biased by 112 less.
const int DROPPED_BITS = 13, HALF_REBIAS = 112 << MANTISSA_BITS, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00;
const float LEAST_NORMAL_HALF = 6.103515625e-05, LEAST_HALF = 5.9604644775390625e-08;

uint toHalf(float x) {
    int bits = floatBitsToInt(abs(x));
    int normal = bits - HALF_REBIAS + 0xfff + (bits >> DROPPED_BITS & 1) >> DROPPED_BITS;
    int subnormal = floatBitsToInt(abs(x) + 0.5) - floatBitsToInt(0.5);
    int magnitude = pickInt(abs(x) < LEAST_NORMAL_HALF, subnormal, min(normal, HALF_INFINITY));
    return uint(pickInt(isnan(x), HALF_NAN, magnitude | floatBitsToInt(x) >> 16 & 0x8000));
}

float fromHalf(int bits) {
    int magnitude = bits & 0x7fff, rebias = pickInt(magnitude < HALF_INFINITY, HALF_REBIAS, 2 * HALF_REBIAS);
    float normal = intBitsToFloat((magnitude << DROPPED_BITS) + rebias);
    return withSignOf(pick(magnitude < 0x400, float(magnitude) * LEAST_HALF, normal),
                      intBitsToFloat(bits << 16));
}

uint packHalves(vec2 v) { return toHalf(v.x) | toHalf(v.y) << 16; }
vec2 unpackHalves(uint word) { return vec2(fromHalf(int(word)), fromHalf(int(word >> 16))); }
