// The GLSL front end, from a string and with no driver.
#include "unit.h"

#include "scenes/shadertoy/glsl/preprocess.h"
#include "scenes/shadertoy/glsl/translate.h"

static Source *source_of(const char *text) {
    Source *source = source_new();
    source_add_text(source, "s", text);
    return source;
}

static void assert_expands(const char *text, const char *expected) {
    g_autoptr(Source) source = source_of(text);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    int version;
    g_autoptr(GArray) tokens = preprocess(source, strings, &version);
    assert_non_null(tokens);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i + 1 < tokens->len; i++)
        g_string_append_printf(joined, "%s%s", i ? " " : "", token_at(tokens, i)->text);
    assert_string_equal(joined->str, expected);
}

static void assert_untranslatable(const char *text, const char *message) {
    g_autoptr(Source) source = source_of(text);
    assert_null(translate_shader(source));
    assert_refused(message);
}

static void assert_repeated_untranslatable(const char *before, const char *open, const char *close, int count,
                                           const char *after, const char *message) {
    g_autoptr(GString) text = g_string_new(before);
    for (int i = 0; i < 2 * count; i++) g_string_append(text, i < count ? open : close);
    assert_untranslatable(g_string_append(text, after)->str, message);
}

static void tokens_are_as_long_as_they_can_be(void **state G_GNUC_UNUSED) {
    assert_expands("a+++b<<=1.e-3-.5^^0xe+1", "a ++ + b <<= 1.e-3 - .5 ^^ 0xe + 1");
    assert_expands("a/**/b/*/ */c // d \\\n e\nf\\\ng", "a b c fg");
}

static void macros_expand_as_in_c(void **state G_GNUC_UNUSED) {
    assert_expands("#define f(a, b) b a\nf((1, 2), f(3,))", "3 ( 1 , 2 )");
    assert_expands("#define f (a)\n#define g() 1\nf g g\n()", "( a ) g 1");
    assert_expands("#define x x + y\n#define y x\n#define id(a) a\nid(id(x))", "x + x");
    assert_expands("#define call f(\n#define f(a) [a]\ncall 1)", "[ 1 ]");
    assert_expands("#define minus -\n-minus 1", "- - 1");
    assert_expands("#define n 4\n#define join(a, b) a ## b n\njoin(vec, n) join(, 2)", "vecn 4 2 4");
    assert_expands("#define f(a) a\nf(\n#undef f\n1) f(2)", "1 f ( 2 )");
    assert_expands("#define here __LINE__ /* \n */ 0\n\nhere", "4 0");
    assert_expands("#version 300 es\n__VERSION__ GL_ES", "300 1");
}

static void conditions_choose_one_branch(void **state G_GNUC_UNUSED) {
    assert_expands("#if 0\n'\n#if 1/0\n#else\na\n#endif\n#elif 2+3*4==14 && -8>>1==-4\nb\n#elif 1\nc\n#endif",
                   "b");
    assert_expands("#define A\n#if defined A && !defined(B) && (1 || 1/0) && 010 == 8\na\n#else\nb\n#endif",
                   "a");
    assert_expands("#if 3 <= 2 || 2 >= 3 || 1 - 2 - 3 != -4 || (5 & 3 | 8 ^ 1) != 9\na\n#endif", "");
}

static void lines_stay_where_they_were(void **state G_GNUC_UNUSED) {
    g_autoptr(Source) source = source_of("#define F \\\n float\n/*\n*/ F\nx; void main() {}");
    g_autoptr(Translation) translation = translate_shader(source);
    assert_true(g_str_has_prefix(strchr(translation->glsl->str, '\n'), "\n\n\nfloat \nx = float(0) ;"));
    assert_true(translation->has_main);
    assert_false(translation->loops || translation->discards);
}

static void uniforms_are_taken_apart(void **state G_GNUC_UNUSED) {
    g_autoptr(Source) source = source_of("const int N = 2; struct L { vec3 tint; int on[N - 1]; };\n"
                                         "uniform L lamps[N]; void main() {}");
    g_autoptr(Translation) translation = translate_shader(source);
    assert_int_equal(translation->uniforms->len, 4);
    const Uniform *last = &g_array_index(translation->uniforms, Uniform, 3);
    assert_string_equal(last->name, "lamps-1-on-0");
    assert_string_equal(last->spelling, "_ulamps[1]._uon[0]");
    assert_string_equal(last->type, "int");
}

static void broken_text_is_refused_at_its_line(void **state G_GNUC_UNUSED) {
    assert_untranslatable("\n/* a", "s:2: this comment is never closed");
    assert_untranslatable("\n#if 1\n", "s:2: this #if has no #endif");
    assert_untranslatable("#if 1\n#else\n#else\n#endif", "s:3: this #else has no #if");
    assert_untranslatable("#if 1 +\n#endif", "s:1: #if needs a whole-number expression");
    assert_untranslatable("#defne a", "no directive #defne");
    assert_untranslatable("#define f(a, a) a", "must be different names");
    assert_untranslatable("#define f(a) a\nf(1, 2)", "s:2: f takes 1 arguments, not 2");
    assert_untranslatable("#define f(a) a\nf(1", "s:2: the arguments of f are never closed");
    assert_untranslatable("void main() {\nf(1;\n}", "s:2: a '(' is closed by a '}'");
    assert_untranslatable("float \xcf\x80;", "'\xcf\x80' has no meaning");
    assert_untranslatable("uniform float x = 1.;", "//! param float x = VALUE");
}

static void text_past_a_limit_is_refused(void **state G_GNUC_UNUSED) {
    assert_repeated_untranslatable("", "(", ")", 2000, "", "brackets nest");
    assert_repeated_untranslatable("#if ", "(", ")", 100000, "\n#endif", "whole-number");
    assert_repeated_untranslatable("#define f(a) a\n", "f(", ")", 1100, "", "macros nest");
    assert_repeated_untranslatable("void main() {", "if (a) b; else ", "", 2000, "b; }", "statements nest");
    assert_repeated_untranslatable("int a = ", "1 + ", "", 5000, "1;", "in one chain");
    assert_repeated_untranslatable("int ", "a", "", 2000, ";", "over 1024 letters");
    assert_repeated_untranslatable("struct S { int a; };", "struct S { S a, b; };", "", 40, "",
                                   "a struct has over");
    assert_untranslatable("struct S { int a[256]; }; uniform S s[256];", "over 1024 uniforms");

    g_autoptr(GString) bomb = g_string_new("#define f(a) a a a a\nf(f(f(f(f(f(f(f(f(f(f(f(f(f(");
    for (int i = 0; i < 1000; i++) g_string_append_c(bomb, 'x');
    assert_untranslatable(g_string_append(bomb, "))))))))))))))")->str, "macros expand to over 16 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_as_long_as_they_can_be),
        cmocka_unit_test(macros_expand_as_in_c),
        cmocka_unit_test(conditions_choose_one_branch),
        cmocka_unit_test(lines_stay_where_they_were),
        cmocka_unit_test(uniforms_are_taken_apart),
        cmocka_unit_test(broken_text_is_refused_at_its_line),
        cmocka_unit_test(text_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
