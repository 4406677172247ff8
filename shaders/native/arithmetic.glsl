#define INFINITY uintBitsToFloat(0x7f800000u)
#define NOT_A_NUMBER uintBitsToFloat(0x7fc00000u)
const int SIGN_BIT = -2147483647 - 1;

// A choice that never branches.
float pick(bool condition, float ifTrue, float ifFalse) { return condition ? ifTrue : ifFalse; }
int pickInt(bool condition, int ifTrue, int ifFalse) { return condition ? ifTrue : ifFalse; }

// One instruction each. They give `b` if either is NaN.
float lesser(float a, float b) { return pick(a < b, a, b); }
float greater(float a, float b) { return pick(a > b, a, b); }

// As on a GPU, a NaN loses to a number.
float minimum(float a, float b) { return pick(isnan(b), a, lesser(a, b)); }
float maximum(float a, float b) { return pick(isnan(b), a, greater(a, b)); }
float clampFloat(float x, float low, float high) { return min(max(x, low), high); }
int clampInt(int x, int low, int high) { return min(max(x, low), high); }
uint clampUint(uint x, uint low, uint high) { return min(max(x, low), high); }

float fraction(float x) { return x - floor(x); }
float modulo(float x, float y) { return x - y * floor(x / y); }
float signOf(float x) { return pick(x > 0.0, 1.0, pick(x < 0.0, -1.0, 0.0)); }
float withSignOf(float magnitude, float x) {
    return intBitsToFloat(floatBitsToInt(magnitude) ^ floatBitsToInt(x) & SIGN_BIT);
}
bool isInfinite(float x) { return abs(x) == INFINITY; }
float inverseRoot(float x) { return 1.0 / sqrt(x); }
float filterWidth(float x) { return abs(dFdx(x)) + abs(dFdy(x)); }

// Exact at both ends.
float blend(float a, float b, float share) { return fma(share, b, fma(-share, a, a)); }

float sharpStep(float edge, float x) { return pick(x >= edge, 1.0, 0.0); }

// The edges are seldom a pixel's own, so the division is seldom made for each. Equal edges make a sharp step.
float smoothStep(float from, float span, float x) {
    float t = clamp((x - from) * (1.0 / span), 0.0, 1.0);
    return t * t * fma(-2.0, t, 3.0);
}

int negateInt(int x) { return 0 - x; }
int invertBits(int x) { return x ^ -1; }
int magnitudeOfInt(int x) { return max(x, -x); }
int signOfInt(int x) { return clamp(x, -1, 1); }

// A negative number wraps, as it would through an int.
uint truncateToUint(float x) {
    const float HALF_RANGE = 2147483648.0;
    return uint(pickInt(x < HALF_RANGE, int(x), int(x - HALF_RANGE) ^ SIGN_BIT));
}

// In this library `/` is the CPU's own, which must not see a divisor of 0, nor a signed one of -1.
int divideInts(int a, int b) {
    bool isSmall = uint(b + 1) <= 1u;
    return pickInt(isSmall, a * b, a / pickInt(isSmall, 1, b));
}

uint divideUints(uint a, uint b) { return a / max(b, 1u) | uint(pickInt(b == 0u, -1, 0)); }
uint moduloUints(uint a, uint b) { return a - a / max(b, 1u) * b | uint(pickInt(b == 0u, -1, 0)); }

// It has the divisor's sign, so a pattern runs on through zero.
int moduloInts(int a, int b) {
    int rest = a - divideInts(a, b) * b,
        wrapped = rest + pickInt((rest ^ b) < 0, pickInt(rest == 0, 0, b), 0);
    return pickInt(b == 0, -1, pickInt((b & b - 1) == 0, a & b - 1, wrapped));
}
