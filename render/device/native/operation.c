#include "device/native/operation.h"

#include <math.h>

static Word number(float value) { return (Word){.number = value}; }
static Word bits(uint32_t value) { return (Word){.bits = value}; }

// A subnormal number compares equal to zero. The CPU's own instructions also make it zero; C's may not.
static float flushed(float value) { return value == 0 ? copysignf(0, value) : value; }

Word operation_result(Operation operation, Word a, Word b, Word c) {
    const uint32_t sign = UINT32_C(1) << 31;
    float x = a.number, y = b.number;
    int32_t i = (int32_t)a.bits, j = (int32_t)b.bits;
    switch (operation) {
    case OP_FADD: return number(x + y);
    case OP_FSUB: return number(x - y);
    case OP_FMUL: return number(x * y);
    case OP_FDIV: return number(x / y);
    case OP_FMA: return number(fmaf(x, y, c.number));
    case OP_FNEG: return bits(a.bits ^ sign);
    case OP_FABS: return bits(a.bits & ~sign);
    case OP_SQRT: return number(sqrtf(x));
    case OP_FLOOR: return number(floorf(flushed(x)));
    case OP_CEIL: return number(ceilf(flushed(x)));
    case OP_TRUNC: return number(truncf(x));
    case OP_ROUND: return number(rintf(x));
    case OP_LESSER: return number(flushed(x < y ? x : y));
    case OP_GREATER: return number(flushed(x > y ? x : y));
    case OP_FLT: return bits(x < y);
    case OP_FLE: return bits(x <= y);
    case OP_FEQ: return bits(x == y);
    case OP_IS_NUMBER: return bits(!isnan(x));
    case OP_IADD: return bits(a.bits + b.bits);
    case OP_ISUB: return bits(a.bits - b.bits);
    case OP_IMUL: return bits(a.bits * b.bits);
    // The compiler never lets a divisor be zero, nor a signed one be -1.
    case OP_SDIV: return bits(j == 0 || j == -1 ? 0 : (uint32_t)(i / j));
    case OP_UDIV: return bits(j == 0 ? 0 : a.bits / b.bits);
    case OP_SHL: return bits(a.bits << (b.bits & 31));
    case OP_SHR: return bits(a.bits >> (b.bits & 31));
    case OP_SAR: return bits((uint32_t)(i >> (b.bits & 31)));
    case OP_SMIN: return i < j ? a : b;
    case OP_SMAX: return i > j ? a : b;
    case OP_UMIN: return a.bits < b.bits ? a : b;
    case OP_UMAX: return a.bits > b.bits ? a : b;
    case OP_IEQ: return bits(i == j);
    case OP_SLT: return bits(i < j);
    case OP_ULT: return bits(a.bits < b.bits);
    case OP_AND: return bits(a.bits & b.bits);
    case OP_OR: return bits(a.bits | b.bits);
    case OP_XOR: return bits(a.bits ^ b.bits);
    case OP_SELECT: return a.bits ? b : c;
    case OP_TRUNCATE_TO_INT: return bits(fabsf(x) < 0x1p31F ? (uint32_t)(int32_t)x : sign);
    case OP_FROM_INT: return number((float)i);
    case OP_FROM_UINT: return number((float)a.bits);
    default: return a;
    }
}

#if defined(__x86_64__)
#include <xmmintrin.h>

unsigned long float_mode_enter(void) {
    const unsigned flush_results = 1 << 15, flush_operands = 1 << 6;
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | flush_results | flush_operands);
    return mode;
}

void float_mode_leave(unsigned long mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
unsigned long float_mode_enter(void) {
    const unsigned long flush = 1 << 24;
    unsigned long mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    float_mode_leave(mode | flush);
    return mode;
}

void float_mode_leave(unsigned long mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else // cpu_detect() knows no other kind, so the engine is never opened
unsigned long float_mode_enter(void) { return 0; }
void float_mode_leave(unsigned long mode G_GNUC_UNUSED) {}
#endif
