// The polynomials are minimax fits.
#include "arithmetic.glsl"

const float LOG2_E = 1.44269504, LN_2 = 0.693147181;
const int MANTISSA_BITS = 23;

// Adding this leaves a number's whole part, rounded, in the low bits of the sum.
const float ROUNDER = 12582912.0;

// Off by at most 2 ULP, and exact for whole numbers.
float powerOfTwo(float x) {
    x = lesser(128.0, greater(-127.0, x));
    float whole = floor(x), f = x - whole;
    float scale = intBitsToFloat(floatBitsToInt(whole + (ROUNDER + 127.0)) << MANTISSA_BITS);
    return scale * fma(f,
                       fma(f, fma(f, fma(f, fma(f, 0.0018671304, 0.00901702978), 0.0557999127), 0.240164444),
                           0.693151295),
                       1.0);
}

// x is a power of two times 1 + t, with that between the roots of a half and of two.
float binaryLogarithm(float x) {
    const int ROOT_OF_A_HALF = 0x3f3504f3;
    int exponent = floatBitsToInt(x) - ROOT_OF_A_HALF >> MANTISSA_BITS;
    float t = intBitsToFloat(floatBitsToInt(x) - (exponent << MANTISSA_BITS)) - 1.0;
    float series = fma(t, fma(t, fma(t, -0.145811766, 0.234042481), -0.248876885), 0.287098676);
    series = fma(t, fma(t, fma(t, fma(t, series, -0.360239625), 0.480923235), -0.721352816), 1.4426949);
    float ordinary = pick(x < INFINITY, fma(t, series, float(exponent)), x);
    return pick(x <= 0.0, pick(x == 0.0, -INFINITY, NOT_A_NUMBER), ordinary);
}

float powerOfE(float x) { return exp2(x * LOG2_E); }
float naturalLogarithm(float x) { return log2(x) * LN_2; }

// A negative base gives NaN, except with the exponents that drivers turn into products.
float power(float x, float y) {
    float square = x * x;
    return pick(
        y == 0.0, 1.0,
        pick(y == 1.0, x, pick(y == 2.0, square, pick(y == 4.0, square * square, exp2(y * log2(x))))));
}

float hyperbolicSine(float x) { return 0.5 * (exp(x) - exp(-x)); }
float hyperbolicCosine(float x) { return 0.5 * (exp(x) + exp(-x)); }

float hyperbolicTangent(float x) {
    float e = exp2(2.0 * LOG2_E * clamp(x, -10.0, 10.0));
    return (e - 1.0) / (e + 1.0);
}

float areaSine(float x) { return withSignOf(log(abs(x) + sqrt(fma(x, x, 1.0))), x); }
float areaCosine(float x) { return log(x + sqrt(fma(x, x, -1.0))); }
float areaTangent(float x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }
