// Writes a random shader for each seed. Its arithmetic is on ints, its loops end, its indices are in range, and no
// result depends on the order in which operands are evaluated, so it has one right picture.
//
// Values start as constants, uniforms or a pixel's own, since the compiler treats each kind differently.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_FUNCTIONS = 4, MOST_TRIPS = 3000, DEEPEST_STATEMENT = 4 };

typedef struct {
    GRand *random;
    GString *text;
    bool has_derivatives; // which are undefined in most places, so only one engine's pictures can be compared
    bool has_huge_array;
    int pixel_share; // in tenths, of the leaves of expressions
    int functions;   // those that are written, and so may be called
    int trips_of[MOST_FUNCTIONS + 1];
    int statements_left, calls_left;
    int depth, loops, trips; // around the statement being written
    int switches;            // around it, within the innermost loop
} Generator;

static inline int below(Generator *g, int limit) { return g_rand_int_range(g->random, 0, limit); }

// One of the choices, which '@' separates. In it, '$' and a letter stand for a part: see write_part().
static inline void write_one_of(Generator *g, const char *choices);

static inline void write_number(Generator *g) {
    if (g->depth >= 2 * DEEPEST_STATEMENT || below(g, 5) < 2) {
        write_one_of(g, below(g, 10) < g->pixel_share ? "p.x@p.y@(p.x + 5 * p.y)@(p.x >> 2)"
                                                      : "$k@$k@int(w)@u.x@u.y@u.z@$i@$i@$v@$v@$v@$v");
        return;
    }
    int depth = g->depth;
    g->depth = MAX(depth, DEEPEST_STATEMENT + 1) + 1;
    if (g->has_derivatives && below(g, 3) == 0)
        write_one_of(g, "int(dFdx(float($v & 255)))@int(dFdy(float($n & 255)))@int(fwidth(float($v & 255)))@"
                        "int(255.0 * texture(noise, vec2($v & 15, $n & 15) / 37.0).x)");
    else
        write_one_of(g, "($n + $n)@($n - $n)@($n * $n)@($n ^ $n)@($n & $n)@($n | $n)@(~$n)@($n >> ($n & 7))@"
                        "($n << ($n & 7))@min($n, $n)@max($n, $n)@(($n & 1023) / (($n & 7) + 1))@"
                        "(($n & 1023) % (($n & 7) + 1))@int(uint($n) / 7u)@($c ? $n : $n)@int($c)@$l@$l@$l@"
                        "TABLE[$n & 7]@PAIRS[$n & 1].pair[$n & 1].y@listed[$n & 3]");
    g->depth = depth;
}

static inline void write_loop(Generator *g) {
    static const int lengths[] = {1, 2, 3, 4, 7, 70};
    int length = lengths[below(g, G_N_ELEMENTS(lengths))];
    if (g->trips * length > MOST_TRIPS / 10) length = 1;
    g_string_append_printf(g->text, "{ int i%d = 0, n%d = ", g->loops, g->loops);
    g_autofree char *limit = g_strdup_printf("%1$d@%1$d@min($n & 7, %1$d)@min(u.x & 127, %1$d)", length);
    write_one_of(g, limit);
    g_autofree char *loop = g_strdup_printf("; for (; i%1$d < n%1$d; i%1$d++) $b }@"
                                            "; for (; i%1$d < n%1$d && $c; i%1$d++) $b }@"
                                            "; while (i%1$d++ < n%1$d) $b }@"
                                            "; while (true) { if (++i%1$d > n%1$d) break; $b } }@"
                                            "; do $b while (++i%1$d < n%1$d); }",
                                            g->loops);
    Generator outer = *g;
    g->loops++;
    g->trips *= length;
    g->trips_of[g->functions] += g->trips;
    g->switches = 0;
    write_one_of(g, loop);
    g->loops = outer.loops;
    g->trips = outer.trips;
    g->switches = outer.switches;
}

static inline void write_switch(Generator *g) {
    int cases = 2 + below(g, 3), default_case = below(g, cases + 1), first = below(g, 5);
    write_one_of(g, "switch ($n & 3) {\n");
    g->switches++;
    for (int i = 0; i < cases; i++) {
        g_string_append_printf(g->text, i == default_case ? "default: " : "case %d: ", (first + 2 * i) % 5);
        write_one_of(g, i + 1 < cases ? "$b break;\n@$b break;\n@$b\n@" : "$b break;\n@$b\n");
    }
    g->switches--;
    g_string_append(g->text, "}");
}

static inline void write_call(Generator *g) {
    int callee = below(g, MAX(g->functions, 1)), trips = g->trips * g->trips_of[callee];
    if (g->functions == 0 || g->calls_left == 0 || g->trips_of[g->functions] + trips > MOST_TRIPS) {
        write_one_of(g, "(b += $n)@(c++)@(g0 ^= $n)");
        return;
    }
    g->calls_left--;
    g->trips_of[g->functions] += trips;
    g_string_append_printf(g->text, "f%d", callee);
    write_one_of(g, "($k.0, @($k.0, @(float(u.x), @(float($n & 15), ");
    write_one_of(g, "$n, b, c, $V, few, s)@$n, c, a, $V, few, s)@$n, a, v.y, $V, few, s)");
}

static inline void write_exit(Generator *g) {
    int kind = below(g, 12);
    if (kind < 4 && g->loops + g->switches > 0)
        write_one_of(g, "break;");
    else if (kind < 8 && g->loops > 0 && g->switches < 2) // Mesa gets a `continue` in two switches wrong
        write_one_of(g, "continue;");
    else
        write_one_of(g, kind < 11 ? "return $n + SUM;" : "if (((p.x + 3 * p.y + $n) & 7) == 0) discard;");
}

static inline void write_block(Generator *g) {
    g->depth++;
    g_string_append(g->text, "{\n");
    for (int count = g->depth == 1 ? 99 : 1 + below(g, 3); count > 0 && g->statements_left > 0; count--) {
        g->statements_left--;
        write_one_of(
            g,
            g->depth > DEEPEST_STATEMENT || below(g, 5) < 2
                ? "$l = $n;@d += int(w) + c; d = $f;@$v += $n;@$v = $v * 3 + $n;@$v = $k;@d = $f;@d = $f;@s.on = $c;@v = $V;@"
                  "v.zx += ivec2($n, $n);@gs = s;@s = PAIRS[$n & 1];@d = $c ? $f : $n;@if ($c) $x"
                : "if ($c) $b@if ($c) $b else $b@if ($c) $b else $b@$L@$L@$L@$S@if ($c) { $b $x }@"
                  "if ($c) $x@if ($c && $f > $k) $b@if ($c || $f < $k) $b else $b@d = $f;");
        g_string_append_c(g->text, '\n');
    }
    g_string_append(g->text, "}");
    g->depth--;
}

static inline void write_part(Generator *g, char letter) {
    switch (letter) {
    case 'k': g_string_append_printf(g->text, "%d", below(g, 9)); break;
    case 'i':
        g_string_append_printf(g->text, g->loops ? "i%d" : "%d", below(g, g->loops ? g->loops : 4));
        break;
    case 'v': write_one_of(g, "a@b@c@d@a@b@c@d@g0@g1"); break;
    case 'V': write_one_of(g, "ivec3($k, $k, $k)@u@v.yzx@ivec3($n, p)"); break;
    case 'l':
        write_one_of(g,
                     g->has_huge_array && below(g, 3) == 0
                         ? "huge[($n & 7) * 73]"
                         : "$v@v.x@v[$n & 1]@s.n@gs.n@s.pair[$n & 1].x@gs.pair[$i & 1][$n & 1]@few[$n & 3]@"
                           "few[$i & 3]@many[$k]@many[$n & 7]@many[$i % 10]");
        break;
    case 'c':
        write_one_of(g,
                     "($n < $n)@(($n & 1) == 0)@(($n & 3) != 1)@($n >= $k)@(u.x > $k)@(p.x > $k)@($i == $k)@"
                     "($k > 3)@s.on@flag@(($n & 2) == 0 && $n > $k)@(($n & 1) == 0 || !gs.on)");
        break;
    case 'n': write_number(g); break;
    case 'f': write_call(g); break;
    case 'x': write_exit(g); break;
    case 'b': write_block(g); break;
    case 'L': write_loop(g); break;
    default: write_switch(g);
    }
}

static inline void write_one_of(Generator *g, const char *choices) {
    g_auto(GStrv) all = g_strsplit(choices, "@", -1);
    for (const char *letter = all[below(g, (int)g_strv_length(all))]; *letter; letter++)
        if (*letter == '$')
            write_part(g, *++letter);
        else
            g_string_append_c(g->text, *letter);
}

static const char GENERATED_START[] =
    "#define p ivec2(gl_FragCoord.xy)\n"
    "#define SUM (a + 3 * b + 5 * c + 7 * d + v.x + 9 * v.y - v.z + few[0] + 11 * few[3] + s.n + s.pair[1].x)\n"
    "uniform ivec3 u; uniform bool flag; uniform int listed[4]; uniform sampler2D noise; out vec4 colour;\n"
    "struct S { int n; bool on; ivec2 pair[2]; };\n"
    "const int TABLE[8] = int[](3, 1, 4, 1, 5, 9, 2, 6);\n"
    "const S PAIRS[2] = S[](S(1, true, ivec2[](ivec2(2, 3), ivec2(4, 5))),\n"
    "                       S(6, false, ivec2[](ivec2(7, 8), ivec2(9, 0))));\n"
    "int g0 = 1, g1 = 2, many[10] = int[](9, 8, 7, 6, 5, 4, 3, 2, 1, 0), huge[520]; S gs = PAIRS[0];\n";

// The caller frees it.
static inline char *generate_shader(guint32 seed, bool has_derivatives) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Generator *g = &(Generator){.random = random,
                                .text = g_string_new(GENERATED_START),
                                .has_derivatives = has_derivatives,
                                .trips = 1};
    g->has_huge_array = below(g, 10) == 0;
    g->pixel_share = below(g, 5);
    for (int last = below(g, MOST_FUNCTIONS); g->functions <= last; g->functions++) {
        g->statements_left = 3 + below(g, 14);
        g->calls_left = g->functions == last ? 6 : 2;
        g->trips_of[g->functions] = 1;
        g_string_append_printf(g->text, "int f%d(float w, int a, inout int b, out int c, ivec3 v, ",
                               g->functions);
        write_one_of(g, "int few[4], S s)@inout int few[4], S s)@int few[4], inout S s)");
        write_one_of(g, " {\nc = $k; int d = $k + int(w);\n$b\nreturn SUM;\n}\n");
    }
    write_one_of(
        g, "void main() {\nint b = u.y, c = 0, d = 0, few[4] = int[](1, $k, u.z, 4); S s = PAIRS[1];\n");
    if (g->has_huge_array) g_string_append(g->text, "for (int i = 0; i < 8; i++) huge[i * 73] = i;\n");
    for (int calls = below(g, 2) ? 1 : 4; calls > 0; calls--) { // a large function then becomes a routine
        write_one_of(g, "@@if (p.y > $k) ");
        g_string_append_printf(g->text, "d += f%d(%d.0, ", g->functions - 1, calls);
        write_one_of(g, "$k@u.x@p.x@p.y");
        g_string_append(g->text, ", b, c, u, few, s);\n");
    }
    g_string_append(g->text, "int rest = g0 + 3 * g1 + 5 * gs.n + gs.pair[0].y + int(gs.on);\n"
                             "for (int i = 0; i < 10; i++) rest = rest * 3 + many[i];\n"
                             "rest += 7 * b + 11 * c + few[1] + 13 * few[2] + s.n + int(s.on);\n"
                             "colour = vec4(ivec4(d, d >> 16, rest, rest >> 16) & 65535) + 1.0;\n}\n");
    return g_string_free(g->text, false);
}
