// The GLSL front end, from a string and with no driver.
#include "unit.h"

#include "glsl/preprocess.h"
#include "glsl/translate.h"

static Source *source_of(const char *text) {
    Source *source = source_new();
    source_add_text(source, "s", text);
    return source;
}

static void assert_expands(const char *text, const char *expected) {
    g_autoptr(Source) source = source_of(text);
    g_autoptr(Workspace) space = workspace_new();
    g_autoptr(GArray) tokens =
        glsl_preprocess(space, source, (Predefined){.macros = (const char *[]){"GL_ES", NULL}});
    assert_non_null(tokens);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i + 1 < tokens->len; i++)
        g_string_append_printf(joined, "%s%s", i ? " " : "", tokens_first(tokens)[i].text);
    assert_string_equal(joined->str, expected);
}

static void assert_untranslatable(const char *text, const char *message) {
    g_autoptr(Source) source = source_of(text);
    g_autoptr(Translation) translation = translate_shader(source, (TranslateOptions){0});
    assert_null(translation ? translation_print(translation, (PrintOptions){0}) : NULL);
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

// `expected` is part of the shader as it is printed, with one space for each run of them.
static void assert_prints(const char *text, PrintOptions options, const char *expected) {
    g_autoptr(Source) source = source_of(text);
    g_autoptr(Translation) translation = translate_shader(source, (TranslateOptions){0});
    assert_non_null(translation);
    g_autoptr(Printout) printout = translation_print(translation, options);
    assert_non_null(printout);
    g_autoptr(GRegex) space = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *glsl = g_regex_replace_literal(space, printout->glsl->text->str, -1, 0, " ", 0, NULL);
    if (!strstr(glsl, expected)) assert_string_equal(glsl, expected);
}

static void line_sets_the_numbers(void **state G_GNUC_UNUSED) {
    assert_expands("#line 10\n__LINE__\n__LINE__ __FILE__", "10 11 0");
    assert_expands("#define N 20\n#line (N + 1) 3\n#if __LINE__ == 21\n__LINE__ __FILE__\n#endif", "22 3");
    assert_untranslatable("#line 70\n\nfloat 7;",
                          "s:71: syntax error: expected ';' before '7'\n    float 7;");
}

static void each_printed_line_knows_its_origin(void **state G_GNUC_UNUSED) {
    g_autoptr(Source) source = source_of("#define F \\\n float\n/*\n*/ F x = 1. +\n2.; void main() {}");
    g_autoptr(Translation) translation = translate_shader(source, (TranslateOptions){0});
    g_autoptr(Printout) printout = translation_print(translation, (PrintOptions){0});
    assert_true(g_str_has_prefix(printout->glsl->text->str, "float _ux = 1. +\n2."));
    assert_int_equal(source_origin(printout->glsl, 1).line, 4);
    assert_int_equal(source_origin(printout->glsl, 2).line, 5);
    assert_true(translation->has_main);
    assert_false(printout->loops || translation->discards);
}

static void each_stage_can_be_seen(void **state G_GNUC_UNUSED) {
    const char *text = "#define V vec2\nvoid main() { V v; int i; v[i] = acos(1.); }";
    assert_prints(text, (PrintOptions){.last_stage = "preprocess"}, "{ vec2 v ; int i ;");
    assert_prints(text, (PrintOptions){.last_stage = "parse"}, "int _ui; _uv[_ui] = acos(1.);");
    assert_prints(text, (PrintOptions){.last_stage = "arcs"}, "int _ui; _uv[_ui] = (0.000000000e+00);");
    assert_prints(text, (PrintOptions){.last_stage = "indices"},
                  "int _ui; _uv[clamp(int(_ui), 0, int(2) - 1)]");
    assert_prints(text, (PrintOptions){0}, "int _ui = int(0);");
}

static void each_workaround_has_its_own_switch(void **state G_GNUC_UNUSED) {
    const char *text = "void main() { float a[2], x = 1.; while (x > 0.) a[0] /= x; }";
    assert_prints(text, (PrintOptions){0},
                  "_ua = float[](float(0), float(0)); float _ux = 1.; for (; _ux > 0.; ) _ua[0] /= _ux;");
    assert_prints(text, (PrintOptions){.workarounds = WORKAROUND_DIVISIONS}, "; ) _ua[0] /= divisor(_ux);");
    assert_prints(text, (PrintOptions){.workarounds = WORKAROUND_LOOPS},
                  "keepsTurning()) break; _ua[0] /= _ux;");
    assert_prints(text, (PrintOptions){.workarounds = WORKAROUND_ZEROING_LOOPS}, "float[2] _ua; for (int");
}

static void rewrites_spare_what_is_safe(void **state G_GNUC_UNUSED) {
    assert_prints("const int N = 2; const float K[N] = float[](1., 2.);\n"
                  "void main() { float s = 0.; for (int i = 0; i < N; i++) s += K[i] / 2. + K[N - 1]; }",
                  (PrintOptions){.workarounds = WORKAROUNDS_FOR_LLVMPIPE},
                  "_ui++) _us += _uK[_ui] / 2. + _uK[_uN - 1];");
    assert_prints("const float K[] = float[](1., 2.); void main() {}", (PrintOptions){0},
                  "const float[2] _uK =");
}

static void only_loops_that_may_be_stuck_are_guarded(void **state G_GNUC_UNUSED) {
    const char *cases[][2] = {
        {"for (; i < n && x > 0.; i++) x = 0.;", "_ui++) _ux = 0.;"},
        {"while (i-- > 0) x = 0.;", "; ) _ux = 0.;"},
        {"while (x < 1.) x = x + .1;", "; ) _ux = _ux + .1;"},
        {"do x = 0.; while (false);", "do _ux = 0.;"},
        {"for (; i <= n; i++);", "if ((uint(_un) == 2147483647u) && !keepsTurning())"},
        {"for (; i < 9; i += n);", "if ((float(_un) == 0.0) && !keepsTurning())"},
        {"for (; i < n; i++) n++;", "if (!keepsTurning())"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("void main() { int i, n; float x; %s }", cases[i][0]);
        assert_prints(text, (PrintOptions){.workarounds = WORKAROUND_LOOPS}, cases[i][1]);
    }
}

static void only_reachable_code_reads_uniforms(void **state G_GNUC_UNUSED) {
    g_autoptr(Source) source =
        source_of("uniform sampler2D seen, unseen; uniform float off, hidden;\n"
                  "float f(float hidden) { return texture(seen, vec2(hidden)).x; }\n"
                  "float f(int i) { return texture(unseen, vec2(later)).x; }\n"
                  "void main() { if (ON) gl_FragColor.x = f(now); else gl_FragColor.x = off; }");
    g_autoptr(Translation) translation = translate_shader(source, (TranslateOptions){0});
    PrintOptions options = {.supplied = "const bool ON = true; uniform float now, later, never;"};
    g_autoptr(Printout) printout = translation_print(translation, options);
    g_autoptr(GString) read = g_string_new(NULL);
    const GArray *lists[] = {printout->uniforms, printout->supplied_uniforms};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++) {
            const Uniform *uniform = &g_array_index(lists[list], Uniform, i);
            g_string_append_printf(read, "%s=%d ", uniform->name, uniform->read);
        }
    assert_string_equal(read->str, "seen=1 unseen=0 off=0 hidden=0 now=1 later=0 ");
}

static void uniforms_are_taken_apart(void **state G_GNUC_UNUSED) {
    g_autoptr(Source) source = source_of("const int N = 2; struct L { vec3 tint; int on[N - 1]; };\n"
                                         "uniform L lamps[N]; void main() {}");
    g_autoptr(Translation) translation = translate_shader(source, (TranslateOptions){0});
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
        cmocka_unit_test(line_sets_the_numbers),
        cmocka_unit_test(each_printed_line_knows_its_origin),
        cmocka_unit_test(each_stage_can_be_seen),
        cmocka_unit_test(each_workaround_has_its_own_switch),
        cmocka_unit_test(rewrites_spare_what_is_safe),
        cmocka_unit_test(only_reachable_code_reads_uniforms),
        cmocka_unit_test(uniforms_are_taken_apart),
        cmocka_unit_test(broken_text_is_refused_at_its_line),
        cmocka_unit_test(text_past_a_limit_is_refused),
        cmocka_unit_test(only_loops_that_may_be_stuck_are_guarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
