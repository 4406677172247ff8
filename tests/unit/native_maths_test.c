// The native engine's built-in functions, against the C library in double precision.
#include "native.h"

#include <float.h>

// The error allowed is `absolute` plus `ulps` of the result: those of GLSL 4.50, section 4.7.1, or else of Vulkan's
// "Precision of Individual Operations". Where they define a function by a formula, it is that formula's.
typedef struct {
    double value, ulps, absolute;
} Wanted;

// A range that starts above zero is sampled by its logarithm, so that each magnitude is tried.
typedef struct {
    double least, most;
} Range;

static double ulp(double x) { return ldexp(1, MAX(ilogb(fmax(fabs(x), FLT_MIN)), FLT_MIN_EXP - 1) - 23); }
static double limited(double x, double low, double high) { return fmin(fmax(x, low), high); }
static double smooth(double t) { return t * t * (3 - 2 * t); }
static double bent(double ratio, double cosine) {
    return ratio - (ratio * cosine + sqrt(1 - ratio * ratio * (1 - cosine * cosine))) / 2;
}
static double log_error(double x) { return x >= 0.5 && x <= 2 ? 0x1p-21 : 0; }
static double exp_ulps(double x) { return 3 + 2 * fabs(x); }

static double to_half(double x) {
    double step = ldexp(1, MAX(ilogb(x), -14) - 10), rounded = x == 0 ? 0 : rint(x / step) * step;
    return fabs(rounded) > 65504 ? x * INFINITY : rounded;
}

// clang-format off
// X(name, GLSL, range of x, range of y and z, value, ulps, absolute)
#define FUNCTIONS(X)                                                                                                   \
    X(sum, "x + y", -1e6, 1e6, -1e3, 1e3, x + y, 0.5, 0)                                                               \
    X(product, "x * y", 1e-18, 1e18, -1e9, 1e9, x * y, 0.5, 0)                                                         \
    X(quotient, "y / x", 1e-18, 1e18, -1e9, 1e9, y / x, 2.5, 0)                                                        \
    X(radians, "radians(x)", -1e6, 1e6, 0, 0, x * G_PI / 180, 2, 0)                                                    \
    X(degrees, "degrees(x)", -1e6, 1e6, 0, 0, x * 180 / G_PI, 2, 0)                                                    \
    X(sin, "sin(x)", -7, 7, 0, 0, sin(x), 0, 0x1p-11)                                                                  \
    X(cos, "cos(x)", -7, 7, 0, 0, cos(x), 0, 0x1p-11)                                                                  \
    X(far_sin, "sin(x)", 1e-9, 1e6, 0, 0, sin(x), 0, 0x1p-11)                                                          \
    X(far_cos, "cos(-x)", 1e-9, 1e6, 0, 0, cos(x), 0, 0x1p-11)                                                         \
    X(tan, "tan(x)", -100, 100, 0, 0, tan(x), 2.5, 0x1p-11 * (1 + fabs(tan(x))) / fabs(cos(x)))                        \
    X(asin, "asin(x)", -1, 1, 0, 0, asin(x), 4096, 0)                                                                  \
    X(small_asin, "asin(x)", 1e-30, 1, 0, 0, asin(x), 4096, 0)                                                         \
    X(acos, "acos(x)", -1, 1, 0, 0, acos(x), 4096, 0)                                                                  \
    X(atan, "atan(-x)", 1e-30, 1e30, 0, 0, atan(-x), 4096, 0)                                                          \
    X(angle, "atan(y, x)", -9, 9, -9, 9, atan2(y, x), 4096, 0)                                                         \
    X(far_angle, "atan(y, -x)", 1e-37, 1e37, 1e-37, 1e37, atan2(y, -x), 4096, 0)                                       \
    X(sinh, "sinh(x)", -88, 88, 0, 0, sinh(x), 0, (exp_ulps(x) + 1) * ulp(cosh(x)))                                    \
    X(cosh, "cosh(x)", -88, 88, 0, 0, cosh(x), exp_ulps(x) + 1, 0)                                                     \
    X(tanh, "tanh(x)", -20, 20, 0, 0, tanh(x), 0, 10 * ulp(1))                                                         \
    X(asinh, "asinh(-x)", 1e-9, 1e18, 0, 0, asinh(-x), 4, 0x1p-21)                                                     \
    X(acosh, "acosh(x)", 1, 1e18, 0, 0, acosh(x), 4, 0x1p-21)                                                          \
    X(atanh, "atanh(x)", -1, 1, 0, 0, atanh(x), 4, 0x1p-21)                                                            \
    X(exp, "exp(x)", -87, 88, 0, 0, exp(x), exp_ulps(x), 0)                                                            \
    X(near_exp, "exp(x)", -2, 2, 0, 0, exp(x), exp_ulps(x), 0)                                                         \
    X(exp2, "exp2(x)", -125, 127.99, 0, 0, exp2(x), exp_ulps(x), 0)                                                    \
    X(near_exp2, "exp2(x)", -1, 1, 0, 0, exp2(x), exp_ulps(x), 0)                                                      \
    X(log, "log(x)", 1e-37, 1e38, 0, 0, log(x), log_error(x) ? 0 : 3, log_error(x))                                    \
    X(near_log, "log(x)", 0.1, 10, 0, 0, log(x), log_error(x) ? 0 : 3, log_error(x))                                   \
    X(log2, "log2(x)", 1e-37, 1e38, 0, 0, log2(x), log_error(x) ? 0 : 3, log_error(x))                                 \
    X(near_log2, "log2(x)", 0.1, 10, 0, 0, log2(x), log_error(x) ? 0 : 3, log_error(x))                                \
    X(pow, "pow(x, y)", 1e-4, 1e4, -9, 9, pow(x, y), exp_ulps(y * log2(x)),                                            \
      pow(x, y) * G_LN2 * fabs(y) * (log_error(x) + 3.5 * ulp(log2(x))))                                               \
    X(sqrt, "sqrt(x)", 1e-37, 1e38, 0, 0, sqrt(x), 0.5, 0)                                                             \
    X(inversesqrt, "inversesqrt(x)", 1e-37, 1e38, 0, 0, 1 / sqrt(x), 2, 0)                                             \
    X(sign, "abs(x) * sign(y)", -9, 9, -9, 9, copysign(x, y), 0, 0)                                                    \
    X(floor, "floor(-x)", 1e-3, 1e12, 0, 0, floor(-x), 0, 0)                                                           \
    X(ceil, "ceil(x)", 1e-3, 1e12, 0, 0, ceil(x), 0, 0)                                                                \
    X(trunc, "trunc(x)", -99, 99, 0, 0, trunc(x), 0, 0)                                                                \
    X(round, "round(x)", -1e7, 1e7, 0, 0, rint(x), 0, 0)                                                               \
    X(round_even, "roundEven(floor(x) + 0.5)", -99, 99, 0, 0, rint(floor(x) + 0.5), 0, 0)                              \
    X(fract, "fract(x)", -99, 99, 0, 0, x - floor(x), 0.5, 0)                                                          \
    X(mod, "mod(x, y)", -99, 99, 0.1, 9, x - y * floorf((float)(x / y)), 0, 2 * ulp(fabs(x) + y))                      \
    X(modf, "modf(x, y)", -99, 99, 0, 0, x - trunc(x), 0, 0)                                                           \
    X(modf_whole, "(modf(x, y), y)", -99, 99, 0, 0, trunc(x), 0, 0)                                                    \
    X(min, "min(x, y)", -9, 9, -9, 9, fmin(x, y), 0, 0)                                                                \
    X(max, "max(x, y)", -9, 9, -9, 9, fmax(x, y), 0, 0)                                                                \
    X(clamp, "clamp(x, -y, z)", -9, 9, 1, 9, limited(x, -y, z), 0, 0)                                                  \
    X(mix, "mix(y, z, x)", -1, 2, -9, 9, y * (1 - x) + z * x, 0, 2 * ulp(2 * (fabs(y) + fabs(z))))                     \
    X(choice, "mix(y, z, x > 0.0)", -1, 1, -9, 9, x > 0 ? z : y, 0, 0)                                                 \
    X(step, "step(x, y)", -9, 9, -9, 9, y >= x, 0, 0)                                                                  \
    X(smoothstep, "smoothstep(-y, z, x)", -9, 9, 1, 9, smooth(limited((x + y) / (z + y), 0, 1)), 0, 4 * ulp(1))        \
    X(to_int, "float(int(x))", -2e9, 2e9, 0, 0, trunc(x), 0, 0)                                                        \
    X(to_uint, "float(uint(x))", 0, 4.2e9, 0, 0, trunc(x), 0, 0)                                                       \
    X(int_quotient, "float(int(x) / int(y))", -2e9, 2e9, 1, 1e9, trunc(trunc(x) / trunc(y)), 0.5, 0)                   \
    X(uint_quotient, "float(uint(x) / uint(y))", 0, 4e9, 1, 4e9, trunc(trunc(x) / trunc(y)), 0.5, 0)                   \
    X(int_rest, "float(int(x) % int(y))", 0, 2e9, 1, 1e9, fmod(trunc(x), trunc(y)), 0.5, 0)                            \
    X(uint_rest, "float(uint(x) % uint(y))", 0, 4e9, 1, 4e9, fmod(trunc(x), trunc(y)), 0.5, 0)                         \
    X(int_limits, "float(clamp(int(x), -abs(int(y)), 5) * sign(int(z)))", -9, 9, -9, 9,                                \
      limited(trunc(x), -fabs(trunc(y)), 5) * ((z >= 1) - (z <= -1)), 0, 0)                                            \
    X(uint_limits, "float(clamp(uint(x), uint(y), 3000000000u))", 0, 4e9, 0, 2e9, trunc(limited(x, y, 3e9)), 0, 0)     \
    X(half, "unpackHalf2x16(packHalf2x16(vec2(y, -x))).y", 1e-9, 1e6, -9, 9, to_half(-x), 0, 0)                        \
    X(unorm, "float(packUnorm2x16(vec2(y, x)) >> 16)", -1, 2, -1, 2, limited(x, 0, 1) * 65535, 0.5, 0.5)               \
    X(snorm, "float(int(packSnorm2x16(vec2(y, x))) >> 16)", -2, 2, -2, 2, limited(x, -1, 1) * 32767, 0.5, 0.5)         \
    X(from_unorm, "unpackUnorm2x16(uint(x)).x", 0, 1e6, 0, 0, fmod(trunc(x), 65536) / 65535, 2.5, 0)                   \
    X(from_snorm, "unpackSnorm2x16(uint(int(x) << 16)).y", -32768, 32767, 0, 0, trunc(x) / 32767, 2.5, 0)              \
    X(length, "length(vec4(x, y, z, 1))", 1e-9, 1e9, -9, 9, sqrt(x * x + y * y + z * z + 1), 3, 0)                     \
    X(distance, "distance(vec2(x, y), vec2(z, 1))", -9, 9, -9, 9, hypot(x - z, y - 1), 3, 0)                           \
    X(normalize, "normalize(vec3(x, y, z)).y", 1e-9, 1e9, -9, 9, y / sqrt(x * x + y * y + z * z), 5, 0)                \
    X(dot, "dot(vec3(x, y, z), vec3(y, z, 3))", -9, 9, -9, 9, x * y + y * z + 3 * z, 0, 2 * ulp(200))                  \
    X(cross, "cross(vec3(x, y, z), vec3(2, x, y)).y", -9, 9, -9, 9, 2 * z - x * y, 0, 2 * ulp(100))                    \
    X(reflect, "reflect(vec2(x, y), vec2(z, 0.5)).x", -1, 1, -1, 1, x - 2 * (x * z + y / 2) * z, 0, 2 * ulp(4))        \
    X(refract, "refract(vec2(y, 1), vec2(0.5), x).y", 0.1, 1, 0, 1, bent(x, (y + 1) / 2), 0, 4 * ulp(1))               \
    X(no_refraction, "refract(vec2(y, -0.5), vec2(0.5), x).x", 1.6, 9, -1, 1, 0, 0, 0)                                 \
    X(faceforward, "faceforward(vec2(x), vec2(y, 0), vec2(z)).y", -9, 9, -9, 9, y * z < 0 ? x : -x, 0, 0)

#define DEFINE(name, glsl, x0, x1, y0, y1, ...)                                                                        \
    static Wanted wanted_##name(double x, double y G_GNUC_UNUSED, double z G_GNUC_UNUSED) {                            \
        (void)x;                                                                                                       \
        return (Wanted){__VA_ARGS__};                                                                                  \
    }
#define LIST(name, glsl, x0, x1, y0, y1, ...) {glsl, {{x0, x1}, {y0, y1}}, wanted_##name},
FUNCTIONS(DEFINE)

static const struct {
    const char *glsl;
    Range ranges[2];
    Wanted (*wanted)(double x, double y, double z);
} functions[] = {FUNCTIONS(LIST)};
// clang-format on

static void choose_operands(GRand *random, const Range ranges[2], int count, float (*operands)[4]) {
    for (int i = 0; i < 4 * count; i++) {
        Range range = ranges[i % 4 > 0];
        double share = g_rand_double(random);
        operands[i / 4][i % 4] = (float)(range.least > 0 ? range.least * pow(range.most / range.least, share)
                                                         : range.least + (range.most - range.least) * share);
    }
}

static void every_function_is_as_precise_as_glsl_asks(void **state G_GNUC_UNUSED) {
    enum { SIDE = 128, COUNT = SIDE * SIDE };
    static float operands[COUNT][4];
    g_autoptr(Device) device = open_capped("");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int faults = 0;
    for (size_t f = 0; f < G_N_ELEMENTS(functions); f++) {
        choose_operands(random, functions[f].ranges, COUNT, operands);
        g_autoptr(Texture) texture =
            texture_of(device, (TextureLayout){.format = TEXELS_RGBA32F, .size = {SIDE, SIDE}}, operands);
        g_autofree char *glsl =
            g_strdup_printf("uniform sampler2D operands; out vec4 result;\n"
                            "void main() { vec4 v = texelFetch(operands, ivec2(gl_FragCoord.xy), 0);\n"
                            "float x = v.x, y = v.y, z = v.z; result = vec4(%s); }",
                            functions[f].glsl);
        g_autoptr(Program) program = program_of(device, glsl);
        program_bind(program, "operands", texture, SAMPLER_NEAREST);
        g_autofree float *results = picture_of(device, program, (Size){SIDE, SIDE});
        for (size_t i = 0; i < COUNT; i++) {
            const float *v = operands[i], got = results[4 * i];
            Wanted wanted = functions[f].wanted(v[0], v[1], v[2]);
            if (got == wanted.value ||
                fabs(got - wanted.value) <= wanted.absolute + wanted.ulps * ulp(wanted.value))
                continue;
            print_error("%s at %.9g, %.9g, %.9g is %.9g, not %.9g\n", functions[f].glsl, v[0], v[1], v[2],
                        got, wanted.value);
            faults++;
            break;
        }
    }
    assert_int_equal(faults, 0);
}

// Each row is one way to come by the operands. The last has them from different places.
enum { BY_CONSTANT, BY_UNIFORM, BY_LOOP, BY_LANE, BY_MIXTURE, WAYS };
enum { ORDINARY = 4, CASES = 20 };

static float *results_by_each_way(Device *device, const char *expression, float (*operands)[4]) {
    g_autoptr(GString) glsl = g_string_new(NULL);
    g_string_printf(glsl,
                    "uniform vec3 given[%d]; uniform int count; out vec4 result;\n"
                    "float of(float x, float y, float z) { return %s; }\n"
                    "float f(vec3 v) { return of(v.x, v.y, v.z); }\n"
                    "void main() { ivec2 p = ivec2(gl_FragCoord.xy); vec3 own = given[p.x], c; float r[%d];\n"
                    "r[%d] = f(own);\n"
                    "for (int i = 0; i < count; i++) { float s = f(given[i]); if (i == p.x) r[%d] = s; }\n",
                    CASES, expression, WAYS, BY_LANE, BY_LOOP);
    for (int i = 0; i < CASES; i++) {
        uint32_t bits[3];
        memcpy(bits, operands[i], sizeof bits);
        g_string_append_printf(
            glsl, "c = at(%uu, %uu, %uu); if (p.x == %d) { r[%d] = f(c); r[%d] = f(given[%d]); }\n", bits[0],
            bits[1], bits[2], i, BY_CONSTANT, BY_UNIFORM, i);
        if (i < ORDINARY)
            g_string_append_printf(glsl, "if (p.x == %d) r[%d] = f(mix(c, own, bvec3(%d, %d, false)));\n", i,
                                   BY_MIXTURE, i % 2, 1 - i % 2);
    }
    g_string_append_printf(glsl, "if (p.x >= %d) r[%d] = r[0];\nresult = vec4(r[p.y]); }", ORDINARY,
                           BY_MIXTURE);
    g_string_prepend(glsl, "vec3 at(uint x, uint y, uint z) { return uintBitsToFloat(uvec3(x, y, z)); }\n");

    g_autoptr(Program) program = program_of(device, glsl->str);
    program_set(program, "count", CASES);
    for (int i = 0; i < CASES; i++) {
        g_autofree char *name = g_strdup_printf("given[%d]", i);
        program_set(program, name, operands[i][0], operands[i][1], operands[i][2]);
    }
    return picture_of(device, program, (Size){CASES, WAYS});
}

// The engine computes with a subnormal number as zero, so it is the same as that.
static float flushed(float x) { return fabsf(x) < FLT_MIN ? copysignf(0, x) : x; }

static bool is_same(float a, float b) {
    return isnan(a) ? isnan(b) : flushed(a) == flushed(b) && !signbit(a) == !signbit(b);
}

static void every_function_gives_the_same_bits_wherever_it_is_worked_out(void **state G_GNUC_UNUSED) {
    float operands[CASES][4] = {[ORDINARY] = {0, -0.0F, 0},
                                {-0.0F, 0, 1},
                                {NAN, 1, 2},
                                {1, NAN, 2},
                                {INFINITY, -3, 0},
                                {-INFINITY, 0, 1},
                                {2, INFINITY, -1},
                                {1e-40F, 1, -1e-40F},
                                {-1e-40F, 1e-41F, 1},
                                {-0x1p31F, -1, 5},
                                {3e38F, 3e38F, 1},
                                {-2.5F, 2, 0.5F},
                                {1e12F, 0, NAN},
                                {2e-38F, 0.1F, 2e-38F},
                                {5e9F, 3, 3},
                                {-0.3F, -7, 1}};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int faults = 0;
    for (size_t f = 0; f < G_N_ELEMENTS(functions); f++) {
        choose_operands(random, functions[f].ranges, ORDINARY, operands);
        for (size_t set = f % 2; set < G_N_ELEMENTS(INSTRUCTION_SETS); set += 2) {
            g_autoptr(Device) device = open_capped(INSTRUCTION_SETS[set]);
            g_autofree float *results = results_by_each_way(device, functions[f].glsl, operands);
            for (size_t i = CASES; i < (size_t)CASES * WAYS; i++) {
                const float *v = operands[i % CASES], got = results[4 * i], folded = results[4 * (i % CASES)];
                if (is_same(got, folded)) continue;
                print_error("%s at %g, %g, %g is %a by way %zu with %s, but folds to %a\n", functions[f].glsl,
                            v[0], v[1], v[2], got, i / CASES, INSTRUCTION_SETS[set], folded);
                faults++;
            }
        }
    }
    assert_int_equal(faults, 0);
}

// Each must be true, with `one` a constant, a uniform or a pixel's own.
static void assert_all_hold(const char *const *claims, size_t count) {
    static const char *const ones[] = {"1.0", "given", "min(gl_FragCoord.w, 2.0 * gl_FragCoord.x)"};
    g_autoptr(Device) device = open_capped("");
    int faults = 0;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *glsl = g_strdup_printf(
            "uniform float given; out vec4 result;\n"
            "#define NEAR(a, b) (length(vec4((a) - (b))) < 1e-5)\n"
            "bool holds(float one) { float zero = one - 1.0, inf = one / zero, nan = inf - inf; int n = int(one);\n"
            "mat2 a = mat2(one, 2, 3, 5);\n"
            "mat3 b = mat3(2, one, 0, -1, 3, 5, 4, zero, 7);\n"
            "mat4 c = mat4(2, one, 0, 3, -1, 3, 5, 1, 4, zero, 7, -2, 6, 1, -3, 2);\n"
            "return %s; }\n"
            "void main() { result = vec4(holds(%s), holds(%s), holds(%s), 1); }",
            claims[i], ones[0], ones[1], ones[2]);
        g_autoptr(Program) program = program_of(device, glsl);
        program_set(program, "given", 1);
        g_autofree float *result = picture_of(device, program, (Size){1, 1});
        for (size_t way = 0; way < G_N_ELEMENTS(ones); way++) {
            if (result[way] == 1) continue;
            print_error("with one = %s, it is false that %s\n", ones[way], claims[i]);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static void matrices_and_relations_are_right(void **state G_GNUC_UNUSED) {
    static const char *const claims[] = {
        "determinant(a) == -1.0 && determinant(b) == 69.0 && determinant(c) == -391.0",
        "inverse(a) == mat2(-5, 2, 3, -1)",
        "NEAR(vec4(inverse(b) * (b * vec3(1, 2, 3)), 0), vec4(1, 2, 3, 0))",
        "NEAR(inverse(c) * (c * vec4(1, 2, 3, 4)), vec4(1, 2, 3, 4))",
        "a * vec2(1, 10) == vec2(31, 52) && vec2(1, 10) * a == vec2(21, 53) && a * a == mat2(7, 12, 18, 31)",
        "mat3x2(b) * mat2x3(c) == mat2(3, 5, 15, 8) && vec2(1, 10) * mat3x2(b) == vec3(12, 29, 4)",
        "transpose(mat3x2(b)) == mat2x3(2, -1, 4, 1, 3, 0) && matrixCompMult(a, a) == mat2(1, 4, 9, 25)",
        "outerProduct(vec3(one, 2, 3), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30)",
        "c[n][n + 1] == 5.0 && -a + a / 2.0 == a * -0.5",
        "lessThan(a[0], vec2(2)) == bvec2(true, false) && all(lessThanEqual(ivec2(n, -n), ivec2(1)))",
        "any(greaterThan(uvec2(-n, 0), uvec2(9))) && not(greaterThanEqual(a[1], vec2(5))) == bvec2(true, false)",
        "equal(a[0], vec2(1)) == notEqual(a[0], vec2(2)) && isinf(-inf) && !isinf(nan) && !isnan(inf)",
        "floatBitsToUint(-one) == 0xbf800000u && intBitsToFloat(n << 30) == 2.0",
        "packHalf2x16(vec2(one, -2)) == 0xc0003c00u && unpackSnorm2x16(0x8000u * uint(n)).x == -1.0",
        "exp2(10.0 * one) == 1024.0 && log2(8.0 * one) == 3.0 && log(one) == 0.0 && exp(zero) == 1.0",
        "sin(zero) == 0.0 && cos(zero) == 1.0 && acos(one) == 0.0 && pow(2.0 * one, 8.0) == 256.0",
        "mix(0.1 * one, 0.7, one) == 0.7 && mix(0.1 * one, 0.7, zero) == 0.1",
    };
    assert_all_hold(claims, G_N_ELEMENTS(claims));
}

static void what_glsl_leaves_undefined_is_as_in_a_browser(void **state G_GNUC_UNUSED) {
    static const char *const claims[] = {
        "abs(sin(1e12 * one)) <= 1.0 && abs(cos(3e38 * one)) <= 1.0 && abs(sin(-1e20 * one)) <= 1.0",
        "exp(200.0 * one) == inf && exp(-200.0 * one) == 0.0 && exp2(inf) == inf && exp(-inf) == 0.0",
        "log(zero) == -inf && log2(inf) == inf && isnan(log(-one)) && isnan(exp(nan)) && isnan(log(nan))",
        "isnan(sqrt(-one)) && inversesqrt(zero) == inf && isnan(asin(2.0 * one)) && isnan(acos(2.0 * one))",
        "tanh(1e9 * one) == 1.0 && tanh(-inf) == -1.0 && cosh(200.0 * one) == inf",
        "min(nan, one) == 1.0 && min(one, nan) == 1.0 && max(nan, 2.0) == 2.0 && max(2.0, nan) == 2.0",
        "clamp(nan, 0.0, 1.0) == 0.0 && clamp(one, 3.0, 2.0) == 2.0 && smoothstep(0.0, 1.0, nan) == 0.0",
        "smoothstep(one, one, 2.0) == 1.0 && smoothstep(one, one, 0.0) == 0.0 && smoothstep(one, zero, 0.0) == 1.0",
        "isnan(pow(-2.0 * one, 0.5)) && pow(-3.0 * one, 2.0) == 9.0 && pow(zero, 2.2) == 0.0",
        "pow(zero, zero) == 1.0 && pow(zero, -one) == inf && pow(9.0 * one, 99.0) == inf",
        "atan(zero, zero) == 0.0 && NEAR(atan(inf), 1.5707963) && NEAR(atan(zero, -one), 3.1415927)",
        "-one / zero == -inf && isnan(zero / zero) && isnan(mod(one, zero)) && nan != nan && !(nan >= one)",
        "7 / (n - 1) == 0 && 7u / uint(n - 1) == ~0u && 7 % (n - 1) == -1 && 7u % uint(n - 1) == ~0u",
        "(n << 31) / -n == n << 31 && (n << 31) % -n == 0 && -7 * n / 2 == -3 && abs(n << 31) == n << 31",
        "n << 33 * n == 2 && -8 >> 33 * n == -4 && 8u >> -31 * n == 4u",
        "int(nan) == n << 31 && int(-1e20 * one) == n << 31 && uint(-one) == ~0u",
        "isnan(unpackHalf2x16(packHalf2x16(vec2(nan))).y) && unpackHalf2x16(packHalf2x16(vec2(-inf))).x == -inf",
    };
    assert_all_hold(claims, G_N_ELEMENTS(claims));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_is_as_precise_as_glsl_asks),
        cmocka_unit_test(every_function_gives_the_same_bits_wherever_it_is_worked_out),
        cmocka_unit_test(matrices_and_relations_are_right),
        cmocka_unit_test(what_glsl_leaves_undefined_is_as_in_a_browser)};
    return cmocka_run_group_tests(tests, use_empty_cache, remove_cache);
}
