// Reading textures and writing targets on the native engine, against OpenGL.
#include "native.h"

static const Size SIZE = {23, 21};
static const TexelFormat FORMATS[] = {TEXELS_RGBA8,   TEXELS_RGBA16, TEXELS_RGBA16F,
                                      TEXELS_RGBA32F, TEXELS_R8,     TEXELS_RG32F};
static const char *const SAMPLER_TYPES[] = {[SHAPE_2D] = "sampler2D",
                                            [SHAPE_ARRAY] = "sampler2DArray",
                                            [SHAPE_3D] = "sampler3D",
                                            [SHAPE_CUBE] = "samplerCube"};

static Device *native, *software;
static int faults;

// Of numbers from 0 to 1.
static Texture *noise_on(Device *device, TextureLayout layout) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t count = size_pixels(layout.size) * MAX(layout.layers, 6) * 4;
    g_autofree uint32_t *words = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        float number = (float)g_rand_double(random);
        words[i] = g_rand_int(random);
        if (layout.format == TEXELS_RGBA16F) words[i] = (words[i] & 0x0bff0bff) | 0x30003000;
        if (layout.format >= TEXELS_RG32F) memcpy(&words[i], &number, sizeof number);
    }
    return texture_of(device, layout, words);
}

// In `read`, `t` is the texture, `p` the pixel, and `at` runs slantwise to well beyond the texture's edges.
static float *picture_reading(Device *device, TextureLayout layout, Sampler sampler, const char *read) {
    g_autofree char *glsl = g_strdup_printf(
        "uniform %s t; out vec4 colour;\n"
        "void main() { ivec2 p = ivec2(gl_FragCoord.xy); vec2 q = vec2(p - 11);\n"
        "vec3 at = vec3(0.1371 * q.x + 0.0113 * q.y, 0.1213 * q.y - 0.0071 * q.x, 0.0937 * q.x + 0.0717 * q.y);\n"
        "at += 0.31731; vec3 way = vec3(cos(0.3 * q.x + 0.1), 0.1917 * q.y + 0.01, sin(0.3 * q.x + 0.1));\n"
        "colour = vec4(%s); }",
        SAMPLER_TYPES[layout.shape], read);
    g_autoptr(Texture) texture = noise_on(device, layout);
    g_autoptr(Program) program = program_of(device, glsl);
    program_bind(program, "t", texture, sampler);
    return picture_of(device, program, SIZE);
}

static double largest_difference(const float *a, const float *b) {
    double largest = 0;
    for (int64_t i = 0; i < 4 * size_pixels(SIZE); i++)
        largest = fmax(largest, isnan(a[i] - b[i]) ? INFINITY : fabsf(a[i] - b[i]));
    return largest;
}

static void compare_reading(TextureLayout layout, Sampler sampler, const char *read, double tolerance) {
    layout.mipmapped |= sampler.filter == FILTER_MIPMAP;
    g_autofree float *got = picture_reading(native, layout, sampler, read),
                     *wanted = picture_reading(software, layout, sampler, read);
    double difference = largest_difference(got, wanted);
    if (difference <= tolerance) return;
    print_error("%s of a %dx%d %s, format %d, filter %d, repeats %d: off by %g\n", read, layout.size.width,
                layout.size.height, SAMPLER_TYPES[layout.shape], layout.format, sampler.filter,
                sampler.repeats, difference);
    faults++;
}

static void assert_no_faults(void) {
    int count = faults;
    faults = 0;
    assert_int_equal(count, 0);
}

// llvmpipe filters bytes with 8-bit weights, and rounds each level of half floats down.
static double tolerance_for(TexelFormat format) {
    return format <= TEXELS_RGBA8 ? 3.0 / 255 : format == TEXELS_RGBA16F ? 3 * 0x1p-11 : 1e-4;
}

static TextureLayout odd_layout(TextureShape shape, TexelFormat format) {
    return (TextureLayout){
        .format = format, .size = {13, shape == SHAPE_CUBE ? 13 : 6}, .shape = shape, .layers = 5};
}

static void every_shape_filter_wrap_and_format_reads_as_on_opengl(void **state G_GNUC_UNUSED) {
    static const char *const reads[] = {[SHAPE_2D] = "textureLod(t, at.xy, 0.21 * float(p.x) - 0.5)",
                                        [SHAPE_ARRAY] =
                                            "textureLod(t, at * vec3(1, 1, 4), 0.21 * float(p.x) - 0.5)",
                                        [SHAPE_3D] = "textureLod(t, at, 0.21 * float(p.x) - 0.5)",
                                        [SHAPE_CUBE] = "textureLod(t, way, 0.21 * float(p.x) - 0.5)"};
    size_t turn = 0;
    for (TextureShape shape = SHAPE_2D; shape <= SHAPE_CUBE; shape++, turn++)
        for (int way = 0; way < 6; way++) {
            TexelFormat format = FORMATS[turn++ % G_N_ELEMENTS(FORMATS)];
            compare_reading(odd_layout(shape, format), (Sampler){way / 2, way % 2}, reads[shape],
                            tolerance_for(format));
        }
    assert_no_faults();
}

// llvmpipe's logarithm, by which it chooses a level, is off by up to 0.043.
#define EXACT 1e-4
#define BY_SLOPE 0.043

static void every_texture_function_reads_as_on_opengl(void **state G_GNUC_UNUSED) {
    static const struct {
        TextureShape shape;
        Filter filter;
        const char *read;
        double tolerance;
    } cases[] = {
        {SHAPE_2D, FILTER_NEAREST, "textureOffset(t, at.xy, ivec2(-8, 7))", EXACT},
        {SHAPE_2D, FILTER_LINEAR, "textureProj(t, vec3(at.xy, 2.0 + at.z)) + textureProj(t, vec4(at, -1.5))",
         EXACT},
        {SHAPE_2D, FILTER_LINEAR, "textureProjOffset(t, vec3(at.xy, 2), ivec2(1, -2))", EXACT},
        {SHAPE_2D, FILTER_MIPMAP, "textureProjLodOffset(t, vec3(at.xy, 2), 1.25, ivec2(1, -2))", EXACT},
        {SHAPE_2D, FILTER_MIPMAP, "texelFetchOffset(t, p % 2, p.x % 2, ivec2(2, 1))", EXACT},
        {SHAPE_2D, FILTER_MIPMAP, "textureSize(t, 0), textureSize(t, 3)", EXACT},
        {SHAPE_ARRAY, FILTER_MIPMAP, "textureSize(t, 1), textureSize(t, 3).z", EXACT},
        {SHAPE_ARRAY, FILTER_MIPMAP, "texelFetch(t, ivec3(p % 3, p.x % 5), 1)", EXACT},
        {SHAPE_ARRAY, FILTER_LINEAR, "textureOffset(t, at, ivec2(3, -1))", EXACT},
        {SHAPE_3D, FILTER_MIPMAP, "textureSize(t, 1), textureSize(t, 3).z", EXACT},
        {SHAPE_3D, FILTER_MIPMAP, "texelFetch(t, ivec3(p % 3, p.x % 2), 1)", EXACT},
        {SHAPE_3D, FILTER_LINEAR, "textureProjOffset(t, vec4(at, 0.7), ivec3(3, -1, 2))", EXACT},
        {SHAPE_CUBE, FILTER_MIPMAP, "textureSize(t, 0), textureSize(t, 3)", EXACT},
        {SHAPE_CUBE, FILTER_LINEAR, "texture(t, vec3(1, 0.6 + 0.04 * q))", EXACT},
        {SHAPE_2D, FILTER_MIPMAP, "texture(t, at.xy * 1.5)", BY_SLOPE},
        {SHAPE_2D, FILTER_MIPMAP, "texture(t, at.xy, 0.2 * q.x)", BY_SLOPE},
        {SHAPE_2D, FILTER_MIPMAP, "textureGrad(t, at.xy, vec2(0.05 * q.x, 0), vec2(0, 0.07 * q.y))",
         BY_SLOPE},
        {SHAPE_2D, FILTER_MIPMAP,
         "textureProjGradOffset(t, vec3(at.xy, 2), vec2(0.05 * q.x, 0), vec2(0), ivec2(1))", BY_SLOPE},
        {SHAPE_ARRAY, FILTER_MIPMAP, "texture(t, at * vec3(1, 1, 9))", BY_SLOPE},
        {SHAPE_3D, FILTER_MIPMAP, "texture(t, at * vec3(1, 1, 9))", BY_SLOPE},
        {SHAPE_CUBE, FILTER_MIPMAP, "texture(t, vec3(0.02 * q, 1), 3.5)", BY_SLOPE},
        {SHAPE_CUBE, FILTER_MIPMAP, "textureGrad(t, vec3(0.08 * q, -1), vec3(0.4, 0, 0), vec3(0, 0.3, 0))",
         BY_SLOPE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        compare_reading(odd_layout(cases[i].shape, TEXELS_RGBA32F), (Sampler){cases[i].filter, i % 2},
                        cases[i].read, cases[i].tolerance);
    assert_no_faults();
}

static void a_fetch_outside_the_texture_is_zero(void **state G_GNUC_UNUSED) {
    TextureLayout layout = odd_layout(SHAPE_2D, TEXELS_RGBA32F);
    layout.mipmapped = true;
    g_autofree float *got =
        picture_reading(native, layout, SAMPLER_NEAREST, "texelFetch(t, p - 3, p.x % 7 - 1)");
    for (int y = 0; y < SIZE.height; y++)
        for (int x = 0; x < SIZE.width; x++) {
            int level = x % 7 - 1;
            bool is_inside = level >= 0 && level < 4 && x >= 3 && y >= 3 &&
                             x - 3 < layout.size.width >> level &&
                             y - 3 < MAX(layout.size.height >> level, 1);
            assert_int_equal(got[(ptrdiff_t)4 * (y * SIZE.width + x)] != 0, is_inside);
        }
}

// The texels are fractions, so anything else came from elsewhere. A coordinate that is no number may give NaN.
static void wild_coordinates_read_only_the_texture(void **state G_GNUC_UNUSED) {
#define WILD(index)                                                                                          \
    "float[](0.3, -1e-9, 1e9, -3e38, exp(200.0 + at.x), -exp(200.0 + at.x), sqrt(at.x - 9.0))[" index " % 7]"
    for (TextureShape shape = SHAPE_2D; shape <= SHAPE_CUBE; shape++)
        for (int way = 0; way < 6; way++) {
            TextureLayout layout = odd_layout(shape, TEXELS_RGBA32F);
            layout.mipmapped = way / 2 == FILTER_MIPMAP;
            g_autofree char *read = g_strdup_printf("textureLod(t, vec%d(vec3(%s, %s, %s)), %s)",
                                                    shape == SHAPE_2D ? 2 : 3, WILD("p.x"), WILD("p.y"),
                                                    WILD("(p.x / 7 + p.y / 7 * 3)"), WILD("(p.x + p.y / 7)"));
            g_autofree float *got = picture_reading(native, layout, (Sampler){way / 2, way % 2}, read);
            for (int64_t i = 0; i < 4 * size_pixels(SIZE); i++) {
                if (isnan(got[i]) || (got[i] > 0 && got[i] <= 1)) continue;
                print_error("%s, way %d, pixel %d: %g\n", SAMPLER_TYPES[shape], way, (int)i / 4, got[i]);
                faults++;
                break;
            }
        }
    assert_no_faults();
}

// A clear, a draw with discards and a draw that adds, read back through a sampler.
static float *picture_after_blending(Device *device, TexelFormat format) {
    g_autoptr(Texture) target = texture_new(device, (TextureLayout){.format = format, .size = SIZE});
    g_autoptr(Program) paint = program_of(device, "uniform int hole; out vec4 colour;\n"
                                                  "void main() { vec2 p = gl_FragCoord.xy;\n"
                                                  "if (int(p.x + 2.0 * p.y) % 3 == hole) discard;\n"
                                                  "colour = vec4(p / 31.0, p.x * p.y / 250.0, 0.3); }");
    g_autoptr(Program) copy =
        program_of(device, "uniform sampler2D t; out vec4 colour;\n"
                           "void main() { colour = texelFetch(t, ivec2(gl_FragCoord.xy), 0); }");
    texture_clear(target, (float[]){0, 1, 0, 1});
    for (int turn = 0; turn < 2; turn++) {
        program_set(paint, "hole", turn);
        assert_done(draw_run((Draw){.program = paint, .target = target, .adds = turn}));
    }
    program_bind(copy, "t", target, SAMPLER_NEAREST);
    return picture_of(device, copy, SIZE);
}

static void clears_discards_and_sums_are_as_on_opengl(void **state G_GNUC_UNUSED) {
    static const double steps[] = {
        [TEXELS_R8] = 1.0 / 255,   [TEXELS_RGBA8] = 1.0 / 255, [TEXELS_RGBA16] = 1.0 / 65535,
        [TEXELS_RGBA16F] = 0x1p-9, [TEXELS_RG32F] = 1e-6,      [TEXELS_RGBA32F] = 1e-6};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_autofree float *got = picture_after_blending(native, FORMATS[i]),
                         *wanted = picture_after_blending(software, FORMATS[i]);
        assert_near(largest_difference(got, wanted), 0, 2.02 * steps[FORMATS[i]]); // two writes, each rounded
    }
}

static int open_devices(void **folder) {
    if (use_empty_cache(folder) != 0) return -1;
    native = device_open(DEVICE_NATIVE);
    software = device_open(DEVICE_SOFTWARE);
    return native && software ? 0 : -1;
}

static int close_devices(void **folder) {
    device_close(native);
    device_close(software);
    return remove_cache(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_filter_wrap_and_format_reads_as_on_opengl),
        cmocka_unit_test(every_texture_function_reads_as_on_opengl),
        cmocka_unit_test(a_fetch_outside_the_texture_is_zero),
        cmocka_unit_test(wild_coordinates_read_only_the_texture),
        cmocka_unit_test(clears_discards_and_sums_are_as_on_opengl)};
    return cmocka_run_group_tests(tests, open_devices, close_devices);
}
