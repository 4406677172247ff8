// Desktop GLSL's functions on the bits of a number.
#include "arithmetic.glsl"

// Sums neighbours, in ever wider fields.
int countBits(uint x) {
    x -= x >> 1 & 0x55555555u;
    x = (x & 0x33333333u) + (x >> 2 & 0x33333333u);
    return int((x + (x >> 4) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

uint swapFields(uint x, uint lower, int width) { return x >> width & lower | (x & lower) << width; }

uint reverseBits(uint x) {
    x = swapFields(swapFields(swapFields(x, 0x55555555u, 1), 0x33333333u, 2), 0x0f0f0f0fu, 4);
    return swapFields(swapFields(x, 0x00ff00ffu, 8), 0x0000ffffu, 16);
}

// These three give -1 if there is none.
int lowestBit(uint x) { return pickInt(x == 0u, -1, countBits(x ^ x - 1u) - 1); }
int highestBit(uint x) { return pickInt(x == 0u, -1, 31 - lowestBit(reverseBits(x))); }
int highestSignedBit(int x) { return highestBit(uint(x ^ x >> 31)); }

uint lowBits(int count) { return uint(pickInt(count == 32, -1, (1 << count) - 1)); }
uint unsignedField(uint x, int offset, int count) { return x >> offset & lowBits(count); }
int signedField(int x, int offset, int count) {
    return pickInt(count == 0, 0, x << 32 - offset - count >> 32 - count);
}

uint withField(uint x, uint field, int offset, int count) {
    return x ^ (x ^ field << offset) & lowBits(count) << offset;
}

// In two steps, since the power itself may be more than a float holds.
float timesPowerOfTwo(float x, int exponent) {
    int whole = clamp(exponent, -252, 254), part = whole >> 1;
    return x * intBitsToFloat(part + 127 << 23) * intBitsToFloat(whole - part + 127 << 23);
}

// The two results of frexp(). The significand is from 0.5 to 1, or is zero.
float significandOf(float x) {
    return pick(x == 0.0, x, uintBitsToFloat(floatBitsToUint(x) & 0x807fffffu | 0x3f000000u));
}
int exponentOf(float x) { return pickInt(x == 0.0, 0, (floatBitsToInt(x) >> 23 & 255) - 126); }

// The two words of a result that may not fit in one.
uint lowSum(uint a, uint b) { return a + b; }
uint carry(uint a, uint b) { return uint(pickInt(a + b < a, 1, 0)); }
uint lowDifference(uint a, uint b) { return a - b; }
uint borrow(uint a, uint b) { return uint(pickInt(a < b, 1, 0)); }
uint lowProduct(uint a, uint b) { return a * b; }

// Long multiplication, in halves of a word.
uint highProduct(uint a, uint b) {
    uint first = (a >> 16) * (b & 65535u) + ((a & 65535u) * (b & 65535u) >> 16);
    uint second = (a & 65535u) * (b >> 16) + (first & 65535u);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
}

int highSignedProduct(int a, int b) {
    return int(highProduct(uint(a), uint(b))) - (a >> 31 & b) - (b >> 31 & a);
}
