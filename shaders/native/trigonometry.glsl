// The polynomials are minimax fits.
#include "exponentials.glsl"

const float PI = 3.14159274, PI_REST = -8.74227766e-08;

float toRadians(float x) { return x * 0.0174532925; }
float toDegrees(float x) { return x * 57.2957795; }

// The sine of x less so many half turns, negated if the lowest bit of `parity` is set. It is off by about 1e-7
// up to x = 1e6. An angle too large to reduce gives -1 or 1.
float reducedSine(float x, float halfTurns, float parity) {
    float r = fma(halfTurns, -PI_REST, fma(halfTurns, -PI, x)), s = r * r;
    r = intBitsToFloat(floatBitsToInt(r) ^ floatBitsToInt(parity) << 31);
    float series = fma(s, fma(s, fma(s, 2.60539969e-06, -0.000198094393), 0.00833306462), -0.166666597);
    return lesser(1.0, greater(-1.0, fma(r, s * series, r)));
}

float sine(float x) {
    float rounded = fma(x, 1.0 / PI, ROUNDER);
    return reducedSine(x, rounded - ROUNDER, rounded);
}

float cosine(float x) {
    float rounded = fma(x, 1.0 / PI, 0.5) + ROUNDER;
    return reducedSine(x, rounded - ROUNDER - 0.5, rounded);
}

float tangent(float x) { return sin(x) / cos(x); }

// The angle is found in the first eighth of a turn, and mirrored out of it. That of (0, 0) is 0.
float angleOf(float y, float x) {
    float t = min(lesser(abs(x), abs(y)) / max(greater(abs(x), abs(y)), 1e-37), 1.0), s = t * t;
    float series = fma(s, fma(s, fma(s, 0.00810635835, -0.0377966948), 0.084841013), -0.135445744);
    float angle = fma(t * s, fma(s, fma(s, series, 0.198978737), -0.333284914), t);
    angle = pick(abs(y) > abs(x), 0.5 * PI - angle, angle);
    angle = pick(x < 0.0, PI - angle, angle);
    return pick(y < 0.0, -angle, angle);
}

float arcTangent(float x) { return atan(x, 1.0); }

float arcSine(float x) {
    float cosine = sqrt(fma(-x, x, 1.0));
    return pick(isnan(cosine), cosine, atan(x, cosine));
}

float arcCosine(float x) {
    float a = abs(x),
          series = fma(a, fma(a, fma(a, 0.00267941575, -0.0122030107), 0.027986763), -0.0493161678);
    float angle = sqrt(1.0 - a) * fma(a, fma(a, fma(a, series, 0.0888658762), -0.21459423), 0.5 * PI);
    return pick(x < 0.0, PI - angle, angle);
}
