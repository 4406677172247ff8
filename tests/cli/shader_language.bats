#!/usr/bin/env bats
# A shader means here what it means in WebGL.
load helpers
load both_engines
load shaders

@test "locals, globals, loop counters and those declared by macros start at zero" {
    verdict a.glsl '#define DECLARE(type, name) type name
        #define REPEAT(n) for (int k; k < n; k++)
        vec3 ink; mat2 turn; bool flag; uvec2 bits;' '
        float sum; int trips;
        for (int i = 0; i < 3 + iFrame - 15; i++) {
            DECLARE(float, fresh), copy = fresh;
            fresh += pixel.x; sum += fresh + copy;
            for (float column; column < 4.; column++) REPEAT(2) trips++;
        }
        ink += pixel.y; turn += pixel.x;' \
        'sum == 3. * pixel.x && trips == 24 && ink.z == pixel.y && turn[1][0] == pixel.x && !flag && bits.y == 0u'
    is_green a.glsl
}

@test "structs, arrays, out parameters and missing returns are zero" {
    verdict a.glsl 'const int N = 20 * 2;
        struct Leaf { float weight, ages[2]; };
        struct Tree { Leaf leaves[3]; ivec2 root; } forest[2];
        void grow(out Tree tree, out float[N] rings, float by) { tree.leaves[2].ages[1] += by; rings[N - 1] += by; }
        Leaf pick(float Leaf) { if (Leaf < 0.) return forest[0].leaves[0]; }
        float half_done(float x) { if (x < 0.) return 7.; }' '
        float total = 0.;
        for (int i = 0; i < 3 + iFrame - 15; i++) {
            Tree tree; float[N] rings, more; float near[2], first = near[1];
            struct { vec2 at; } local;
            total += tree.leaves[2].ages[1] + rings[N - 1] + more[3] + first + local.at.y;
            near[1] = more[3] = local.at.y = rings[N - 1] = tree.leaves[2].ages[1] = pixel.x;
            grow(tree, rings, 1.);
            total += tree.leaves[2].ages[1] + rings[N - 1];
            for (Leaf leaf; leaf.weight < 2.; leaf.weight++) total++;
        }
        forest[1].leaves[1].weight += pixel.y;' \
        'total == 12. && forest[1].leaves[1].weight == pixel.y && pick(pixel.x).ages[1] + half_done(pixel.x) == 0.'
    is_green a.glsl
    shader b.glsl 'colour.g += 1.0;'
    is_green b.glsl
}

@test "all precision is highp" {
    verdict a.glsl 'precision mediump float; precision lowp int;' \
        'mediump float big = 100000. + floor(pixel.x); int count = 70000 + iFrame;' \
        'big - 100000. == floor(pixel.x) && count == 70015'
    is_green a.glsl
}

@test "names that only desktop GLSL or our wrapper has are the shader's own" {
    verdict a.glsl 'struct dvec2 { float precise; }; uniform float shared;
        float noise2(float x) { return x; } float fma(float a, float b, float c) { return a; }
        float texture2D(float x) { return x; } void checkLoops() {}
        #define main result
        #define vec4_(x) x' \
        'float buffer = noise2(1.), result = fma(2., 3., 4.), two = texture2D(4.), length = length(vec2(0, 8));
         dvec2 samplePosition = dvec2(16.);' \
        'buffer + main + two + length + samplePosition.precise + shared == 63. && gl_FragCoord.xy == pixel'
    is_green a.glsl --set shared=32
}

@test "Shadertoy's uniforms follow the frame, and the mouse and the date stand still unless set" {
    verdict a.glsl '' '' 'iResolution == vec3(16, 8, 1) && iTime == .5 && iGlobalTime == .5 && iFrame == 25 &&
        iFrameRate == 50. && iTimeDelta == .02 && iSampleRate == 44100. && iChannelTime[3] == 0. &&
        iChannelResolution[2] == vec3(0) && iMouse == vec4(0) && iDate == vec4(2000, 0, 1, .5) && HW_PERFORMANCE == 1'
    is_green a.glsl --fps 50
    verdict b.glsl '' '' 'iMouse == vec4(1, 2, 3, 4) && iDate == vec4(2030, 5, 6, 60.5)'
    is_green b.glsl --set iMouse=1,2,3,4 --set iDate=2030,5,6,60
    run canyon-render --list b.glsl
    contains "$output" " 10 s"
    contains "$output" "iDate=2000,0,1,0"
}

@test "the picture is opaque, rounded to the nearest level, and not tone-mapped" {
    shader a.glsl 'colour = vec4(106, 247, 28, 0) / 255.;'
    same "$(colours a.glsl)" "106 247 28"
    printf 'uniform vec4 a, b; void main() { gl_FragColor = a * b; }' >b.frag
    same "$(colours b.frag --set a=0.999,0.5,0.0021,1 --set b=0.999,0.4,1,1)" "254 51 1"
    same "$(colours b.frag --set a=0.2,0.4,0.001,1 --set b=1 --depth 16)" "13107 26214 66"
}

@test "a discarded pixel is black, and a failed st_assert red" {
    shader a.glsl 'colour = vec4(1); if (pixel.x < 1.) discard; st_assert(pixel.x > 2.);'
    same "$(colours a.glsl | xargs)" "0 0 0 255 0 0 255 255 255"
}

@test "samples move gl_FragCoord as well as the pixel" {
    shader a.glsl 'colour = vec4(fract(gl_FragCoord.x) < .5, fract(pixel.y) < .5, 0, 1);'
    same "$(colours a.glsl --samples 4)" "188 188 0" # half the light
}

@test "a plain GLSL ES 1.00 shader runs, with its own uses of later keywords" {
    cat >a.frag <<'EOF'
#ifdef GL_ES
precision mediump float;
#endif
#extension GL_OES_standard_derivatives : enable
uniform vec2 u_resolution, u_mouse;
uniform float u_time;
varying vec2 vTexCoord;
float doubled = 2.0 * u_time;
float round(float x) { return 7.0; }
vec2 abs(vec2 a, vec2 b) { return abs(a - b); }
void main() {
    float smooth, uint = round(0.0);
    smooth += dFdx(gl_FragCoord.x);
    bool ok = u_resolution == vec2(16, 8) && u_mouse == vec2(3, 4) && doubled == 1.0 && uint + smooth == 8.0;
    gl_FragColor.g += float(ok && __VERSION__ == 100 && abs(vTexCoord * u_resolution, gl_FragCoord.xy) == vec2(0));
}
EOF
    is_green a.frag --set u_mouse=3,4
}

@test "a plain GLSL ES 3.00 shader takes any uniform from --set" {
    cat >no-extension <<'EOF'
#version 300 es
precision highp float;
//! param float gain = 2 [0, 4]
const int TAPS = 1 + 2;
struct Light { vec3 colour; bool on; };
uniform Light sun; uniform float weights[TAPS], gain; uniform ivec2 cell; uniform mat2 turn; uniform uint seed;
layout(location = 0) out vec4 paint;
void main() {
    paint.g += float(sun.on && sun.colour.y == 2. && weights[2] == 5. && weights[0] == 0. && cell.y == -3 &&
                     turn[1][0] == 3. && seed == 4000000000u && gain == 2.);
}
EOF
    is_green no-extension --set sun-on=true --set sun-colour=1,2,3 --set weights-2=5 --set cell=1,-3 \
        --set turn=1,2,3,4 --set seed=4000000000
    refuses 2 "did you mean 'cell'" no-extension --set cel=1 -o never.png
}

@test "long loops draw the right picture, or none where llvmpipe caps them" {
    for ending in '' 'if (trips < 90000) discard;'; do
        verdict a.glsl '' "int side = 285 + iFrame, trips = 0;
            for (int a = 0; a < side; a++) for (int b = 0; b < side; b++) trips += int(pixel.x > 0.); $ending" 'trips == 90000'
        rm -f out.png
        run colours a.glsl
        if [[ $status == 0 || $DEVICE == native ]]; then
            same "$output" "0 255 0"
        else
            refuses 3 "a.glsl: a loop ran past the driver's limit" a.glsl --t 0.5 --size 16x8 -o out.png
        fi
    done
    verdict b.glsl '' 'int trips; for (int a = 0; a < 65000 + iFrame; a++) trips += int(pixel.x > 0.);' 'trips == 65015'
    is_green b.glsl
}

@test "a frame that takes too long hits --timeout and leaves nothing" {
    shader slow.glsl 'for (int i = 0; i < 60000 + iFrame; i++) colour = sin(colour + pixel.xyxy);'
    refuses 3 "a frame took over 0.3 s" slow.glsl --size 4k --timeout 0.3 -o never.png
}

@test "errors name the file and the line, in the author's words" {
    mkdir parts
    printf '// one\n#include "inner.glsl"\n' >parts/outer.glsl
    printf '#define TWO \\\n 2.\n/* three\n */ float f() {\n  return missing_name;\n}\n' >parts/inner.glsl
    verdict a.glsl '#include "parts/outer.glsl"' '' true
    rejects "parts/inner.glsl:5: \`missing_name' undeclared" "return missing_name;" a.glsl
    verdict b.glsl '#include "lib/hash.glsl"' 'float x = vec2(1);' true
    rejects "b.glsl:3: " "float x = vec2(1);" b.glsl
    verdict c.glsl '#error too old' '' true
    rejects "c.glsl:1: #error too old" "#error too old" c.glsl
    printf '\nvoid mainImage(out vec3 colour) {\n}\n' >d.glsl
    rejects "d.glsl:2: " "void mainImage(out vec3 colour) {" d.glsl
    echo 'float f() { return 1.; }' >e.glsl
    refuses 2 "e.glsl:1: there is neither a mainImage" e.glsl -o never.png
}

@test "comments that merely start with //! are comments" {
    verdict a.glsl "//! param p the point
        //! const float PI = 3.14; // was here
        //! duration of the flash
        //! view matrix
        //! view matrix, inverted
        //! preset values
        //! buffer A holds the state.
        //! channel 0 isn't used
        //!!!!!!
        /*
        //! param flaot x = 1
        */
        const float PI = 3., VIEW = 4.;" '' 'PI + VIEW == 7.'
    is_green a.glsl
    verdict b.glsl '//! param float x = 5 [0, 1]' '' true
    refuses 2 "b.glsl:1: x: '5' is not a number from 0 to 1" b.glsl -o never.png
}

@test "an index out of range is clamped, and is worked out once" {
    verdict a.glsl 'struct Row { vec4 cells; }; const int LAST = 2;
        const float STEPS[] = float[LAST + 1](1., 2., 3.), TOP = STEPS[LAST];' \
        'int far = iFrame, calls; Row rows[2]; rows[calls++ - far].cells[far] = 5.;' \
        'rows[0].cells.w == 5. && calls == 1 && STEPS[-far] == 1. && STEPS[far] == TOP'
    is_green a.glsl
}

@test "smoothstep with equal edges is a sharp step" {
    verdict a.glsl 'const float MIDDLE = smoothstep(0., 2., 1.);
        float disc(float radius, float blur, float x) { return smoothstep(radius, radius + blur, x); }' '' \
        'disc(4., 0., pixel.x) == step(4., pixel.x) && smoothstep(3., 3., pixel) == step(3., pixel) && MIDDLE == .5'
    is_green a.glsl
}

@test "u_time is only the clock in a plain shader" {
    verdict a.glsl 'uniform float u_time;' '' 'u_time == 0.'
    is_green a.glsl
}

@test "declarations and parameters may lack a name" {
    verdict a.glsl 'highp float; void wipe(out vec2, float[2], int) {};' \
        'vec2 v = pixel; wipe(v, float[](1., 2.), 3);' 'v == vec2(0)'
    is_green a.glsl
}

@test "a loop that plainly never ends is an error, whichever pixels enter it" {
    local loop
    for loop in 'int i = 0; while (i < 10) colour.r += 0.01 * pixel.x;' 'for (;;);' 'do {} while (pixel.x > 0.);' \
        'if (pixel.x > 32.) for (int i, j; j < 4; i++) colour.r += 0.01 * pixel.x;' \
        'if (pixel.x > 32.) for (int i; i < 10; i = 0) colour.r += 0.01 * pixel.x;' \
        'if (pixel.x > 32.) for (int i; i < 10; i += 0) colour.r += 0.01 * pixel.x;' \
        'if (pixel.x > 32.) for (float t, stride; t < 1.; t += 2. * stride) colour.r += 0.01 * pixel.x;' \
        'if (pixel.x > 32.) for (uint i = 5u; i >= 0u; i--) colour.r += 0.01 * pixel.x;'; do
        shader a.glsl "$loop"
        refuses 3 "a.glsl" a.glsl --size 64x8 --timeout "$PATIENCE" -o f.png
    done
}

@test "a loop that llvmpipe cuts short is an error too" {
    only_on software "elsewhere it runs into --timeout"
    shader b.glsl 'for (int i; i < 10; i = i / 2 * 0) colour.r += 0.01 * pixel.x;'
    refuses 3 "b.glsl: a loop ran past the driver's limit" b.glsl --size 8x8 --timeout 5 -o f.png
}

@test "a loop that ends by a jump or through a call is not taken for one" {
    verdict a.glsl 'void count(inout int n) { n++; }' 'int a, b, c;
        for (;;) if (++a == 3) break; else continue;
        while (b < 4) count(b);
        do switch (c) { case 0: count(c); break; default: c += 2; } while (a < 0);' 'a == 3 && b == 4 && c == 1'
    is_green a.glsl
}

@test "a loop's counter is clamped where it runs past either end of what it indexes" {
    verdict a.glsl 'const int SIX = 6;' 'vec3 v, w; float a[2], sum;
        for (int i = 0; i < SIX; i++) v[i] += 1.;
        for (int i = -2; i < 3; i++) w[i] += 1.;
        for (int i; i < 2; i++) { a[i] = float(i + 1); for (int i = 0; i <= 2; i++) sum += a[i]; }' \
        'v == vec3(1, 1, 4) && w == vec3(3, 1, 1) && sum == 6.'
    is_green a.glsl
}

@test "dividing by a counter that starts at zero gives infinity, as on a GPU" {
    shader a.glsl 'for (float i; i < 30.; i++) colour.g += .01 * pixel.x / i;'
    is_green a.glsl
    verdict b.glsl '' 'float sum; int n; for (int i = 0; i < 4; i++) { sum += pixel.x / float(i); if (i > 0) n += 6 / i; }' \
        'sum > 1e30 && n == 11'
    is_green b.glsl
}

@test "so does dividing by any other zero that the compiler can see" {
    local soft_min='float softMin(float a, float b, float k) {
        float h = clamp(.5 + .5 * (b - a) / k, 0., 1.);
        return mix(b, a, h) - k * h * (1. - h);
    }'
    verdict a.glsl "$soft_min" '' 'abs(softMin(pixel.x, 9., 0.) - min(pixel.x, 9.)) < 1e-5'
    is_green a.glsl
    local divisor
    for divisor in '/ 0.' '/ -(-none)' '/ vec2(1, 0).y' '/ abs(none)' '/ both[1]' '/= none * 2.' '/= none > 1. ? 1., 2. : 0.'; do
        verdict b.glsl 'const float none = 0., both[] = float[](1., 0.);' "float x = pixel.x, y = x $divisor, z = 1.;" \
            'y > 1e30 && z == 1.'
        is_green b.glsl
    done
    verdict c.glsl '' 'vec2 v = pixel / vec2(2, 0); mat2 m = pixel.x / mat2(1);' \
        'v.x == .5 * pixel.x && v.y > 1e30 && m[1][1] == pixel.x && m[1][0] > 1e30 && isnan(0. / 0.)'
    is_green c.glsl
}

@test "a division keeps its precedence, its type, and its place in a constant" {
    verdict a.glsl 'const int SIX = 6, TWO = 2;' 'float a = 8., b = 2., c = 4.; int i = 7, j = 1; uint u = 9u;
        float chained = a / b / c * b - a / -b, stepped = a / b++ + a / --b;
        true ? a /= b + b : c;
        c /= b, j++;
        int[3] three = int[SIX / TWO](1, 2, 3);
        switch (three[i / j - 1]) { case SIX / TWO: i /= j; }
        textureOffset(iChannel0, pixel, ivec2(SIX / TWO));' \
        'chained == 6. && stepped == 8. && a == 2. && c == 2. && i == 3 && u / uint(j) == 4u'
    is_green a.glsl --channel 0=none
}

@test "a slip in a directive is an error or is understood, and is never passed over" {
    once
    slip() { printf '%s\n' "$1" >a.glsl && shader body.glsl 'colour.g = 1.;' && cat body.glsl >>a.glsl; }
    slip '//! duration 4 s' && refuses 2 "a.glsl:1: '4 s' is not a time" a.glsl -o f.png
    slip '//! buffer E body.glsl' && refuses 2 "a.glsl:1: a buffer is written" a.glsl -o f.png
    slip '//! channel 0 A' && refuses 2 "add '//! buffer A FILE'" a.glsl -o f.png
    slip $'//! duration 4 // four\n//! param float r 0.5'
    contains "$(canyon-render --list a.glsl)" " 4 s"
    contains "$(canyon-render --list a.glsl)" r=0.5
}

@test "a p5.js shader gets its resolution, its time unless set, and a white vertex colour" {
    echo 'uniform vec2 resolution; uniform float time; varying vec4 vVertexColor; varying vec3 vNormal;
          void main() { gl_FragColor = vVertexColor * vec4(vec3(resolution / 255.0, time) + vNormal, 1); }' >a.frag
    same "$(colours a.frag)" "16 8 128"
    same "$(colours a.frag --set time=0)" "16 8 0"
}

@test "the pointer keeps its place when the picture is drawn smaller" {
    verdict a.glsl '' '' 'iMouse.xy / iResolution.xy == vec2(0.25, 0.5)'
    is_green a.glsl --set iMouse=4,4,0,0 --max-pixels 32
}

@test "arc functions of plain numbers are exact, as in a browser" {
    # Compared as the shader runs, since a compiler may fold a comparison in a higher precision.
    local equals='bool is(float a, float b) { return a * sign(iTime) == b; }'
    verdict a.glsl "const float THIRD = acos(.5); $equals" '' \
        'is(THIRD, 1.04719755) && is(1. -asin(-0.3), 1.30469265) && is(atan(2.), 1.10714872) && atan(1., 1.) < .79'
    is_green a.glsl
    verdict b.glsl $'#define SAW(x) acos(cos(x))\n'"$equals" '' \
        'is(SAW(float(7)), 0.716814697) && is(atan(1. / sqrt(2.)), 0.615479708) && is(atan(1. - 2. * 2., -(1.)), -1.89254689)'
    is_green b.glsl
}

@test "but those of integer sums, variables and a shader's own functions are left to the driver" {
    verdict a.glsl 'float sqrt(float x, float y) { return y; }' '' \
        'asin(float(1 / 2)) < 1e-3 && abs(atan(0. + pixel.x, pixel.x) - .785) < 1e-3 && acos(sqrt(.25, 1.)) < 1e-3'
    is_green a.glsl
}

@test "an index is clamped whatever hides or moves its counter, and on a call's result" {
    verdict a.glsl 'const int N = 2;
        float[3] three() { return float[3](1., 2., 3.); }
        void skip(inout int i) { i += 5; }
        float hidden_bound(int N) { vec3 v; for (int i = 0; i < N; i++) v[i] += 1.; return v.z; }' '
        int far = iFrame; vec3 hidden, both, moved, passed, falling; float a[int(sqrt(9.))];
        for (int i = 0; i < N; i++) { int i = far; hidden[i] += 1.; }
        for (int i = 0; i < 6 && true; i++) both[i] += 1.;
        for (int i = 0; i < 3; i++) { i += far; moved[i] += 1.; }
        for (int i = 0; i < 3; i++) { skip(i); passed[i] += 1.; }
        for (int i = 0; i < 3; i--) { falling[i] += 1.; if (i == -4) break; }
        for (int i = 0; i < 5; i++) a[i] += 1.;' \
        'hidden_bound(far) == 13. && hidden.z == 2. && both.z == 4. && moved.z == 1. && passed.z == 1. &&
         falling.x == 5. && a[2] == 3. && three()[far] == 3. && (pixel + 1.)[-far] == pixel.x + 1.'
    is_green a.glsl
}

@test "a name hides another only to the end of its scope" {
    verdict a.glsl 'float twice(float smoothstep, float texture2D) { return smoothstep + texture2D; }
        struct Pair { float a; };' '
        float x = 1., seen;
        { float x = x + 1., Pair = x; seen = Pair; }
        for (int i = 0; i < 1; i++) { float i = 4.; seen += i; }' \
        'twice(1., 2.) == 3. && smoothstep(.25, .25, pixel.x) == 1. && texture2D(iChannel0, pixel).x == 0. &&
         Pair(x).a == 1. && seen == 6.'
    is_green a.glsl --channel 0=none
}

@test "#line numbers the lines after it, and a comment may stand before an #include" {
    printf '//! param float level = 2\n' >part.glsl
    verdict a.glsl '/* x */ #include "part.glsl"' '#line 100' '__LINE__ == 100 && level == 2.'
    is_green a.glsl
    verdict b.glsl '#line 40' 'float x = vec2(1);' true
    rejects "b.glsl:41: " "float x = vec2(1);" b.glsl
}

@test "an array's element and a uniform of nearly its name are set apart" {
    verdict a.glsl 'uniform float w[2], w_0;' '' 'w[0] == 1. && w_0 == 2. && w[1] == 3.'
    is_green a.glsl --set w-0=1 --set w_0=2 --set w_1=3
}

@test "errors never show the names that we add" {
    local code
    for code in 'colour /= true;' 'colour.x = 1. / iChannel0;' 'smoothstep(true, 1., 2.);' 'st_assert(pixel);' \
        'colour[pixel] = 1.;' 'float pixel; { bool pixel; pixel.absent; }' 'gl_FragCoord(1);' 'gl_FragCoord++ = pixel;'; do
        shader a.glsl "$code"
        run canyon-render a.glsl --size 8x8 -o never.png
        same "$status" 2
        same "$(grep -E 'divisor|Sharp|paintIf|clamp|samplePos|_u' <<<"${lines[0]}")" ""
        contains "${lines[0]}" "a.glsl:1: "
    done
}

@test "a division by zero in a texture function's coordinates gives infinity too" {
    verdict a.glsl 'float seen; vec2 keep(float x) { seen = x; return vec2(0); }' \
        'float none; textureOffset(iChannel0, keep(pixel.x / none), ivec2(4 / 2));' 'seen > 1e30'
    is_green a.glsl --channel 0=none
}

# repeated COUNT TEXT: a line for each number from 1, with that number for THIS and the one before for LAST.
repeated() { seq "$1" | awk -v text="$2" '{ line = text; gsub(/THIS/, $1, line); gsub(/LAST/, $1 - 1, line); print line }'; }

@test "what would overflow the driver's stack is refused, however it is written" {
    once
    local chain='a chain of over 6000 operations' grow='v = max(v * pixel.y, pixel.x);'
    verdict a.glsl '' "float v0 = pixel.x; $(repeated 20000 'float vTHIS = vLAST * pixel.y + 1.;')" 'v20000 > 0.'
    rejects "a.glsl:3003: a value depends on $chain; use a loop" 'float v3001 = v3000 * pixel.y + 1.;' a.glsl

    too_heavy() {
        verdict a.glsl "$2" "float v = pixel.x, a[32]; $3" 'v > 0.'
        run canyon-render a.glsl --size 8x8 --timeout 5 -o never.png
        contains "$output" "$1"
        same "$status" 2
    }
    too_heavy "$chain" "float g0 = iTime; $(repeated 10000 'float gTHIS = gLAST * iTime + 1.;')" 'v = g10000;'
    too_heavy "$chain" "void f(inout float v, vec2 pixel, bool on) { if (on) { $(repeated 200 "$grow") } }" \
        "$(repeated 200 'f(v, pixel, true);')"
    too_heavy "$chain" '' "$(repeated 500 "for (int i = 0; i < 32; i++) $grow")"
    too_heavy "$chain" '' 'for (int i = 0; i < 32; i++) for (int j = 0; j < 32; j++) for (int k = 0; k < 32; k++)
        v = max(v * a[i], a[j] + a[k]);'
    too_heavy 'operations once its calls are inlined' \
        "float f0(float x) { return sin(x); } $(repeated 40 'float fTHIS(float x) { return fLAST(x) + fLAST(x + 1.); }')" 'v = f40(v);'
    too_heavy 'nest over 5000 deep' \
        "float f0(float x) { return x; } $(repeated 20000 'float fTHIS(float x) { return fLAST(x); }')" 'v = f20000(v);'
    too_heavy 'f calls itself' 'float f(float x) { return f(x); }' 'v = f(v);'
    too_heavy 'arrays hold over 131072 numbers' '' 'vec4 many[1000000]; v = many[iFrame].x;'
}

@test "a chain just under the limit is drawn" {
    verdict a.glsl '' "float v = pixel.x, one = sign(v); $(repeated 1990 'v = max(v * one, pixel.y);')" 'v == max(pixel.x, pixel.y)'
    is_green a.glsl
}

@test "what is printed for glslang is valid there" {
    once
    verdict a.glsl 'const mat2 BACK = inverse(mat2(2)), TWICE = BACK * 2.; const float TOP = smoothstep(0., 2., 1. / 2.);
        struct Hit { float at[2]; } last; Hit none(out Hit other) {}' \
        'float a[int(TOP * 32.)]; for (int i = 0; i < 9; i++) a[i] = none(last).at[i] / TWICE[i].x;' 'a[iFrame] > 0.'
    { printf '#version 450\nvec4 samplePosition;\nvoid main() {}\n' && "$BUILD/tests/tools/stages" a.glsl; } >a.frag
    glslangValidator -G --auto-map-locations --auto-map-bindings a.frag
}

@test "the members of a block are fed like any other uniforms and inputs" {
    echo 'layout(std140) uniform Frame { vec2 u_resolution; }; in Corners { vec2 uv; float depth; } from; out vec4 paint;
          void main() { paint.g = float(from.uv * u_resolution == gl_FragCoord.xy && from.depth == 0.); }' >a.frag
    is_green a.frag
}

@test "a variable is read after the operand that changes it, as in browsers" {
    local pair
    for pair in 'a + (a += 1.) * 10.:22' 'g + bump():12' 'v.x + (v *= 2.).y * 10.:22' 'a + a++ * 10.:12' \
        'dot(vec2(a, a += 1.), vec2(10, 1)):22' 'mix(a, a += 4., .25):5' '(a += 1.) + (a += 1.) * 10.:32'; do
        verdict a.glsl 'float g; float bump() { g += 1.; return 10.; }' 'float a = g = 2. * iTime; vec2 v = vec2(a);' \
            "${pair%:*} == ${pair#*:}."
        is_green a.glsl
    done
}

@test "the edge of a disc with no radius still falls" {
    verdict a.glsl '' 'float radius = max(-pixel.x, 0.);' 'smoothstep(radius, radius - radius * iTime, pixel.y) == 0.'
    is_green a.glsl
}

@test "a negative number has no cube, as in browsers" {
    verdict a.glsl '' '' 'isnan(pow(iTime - 2., 3.)) && pow(iTime - 2., 2.) == 2.25'
    is_green a.glsl
}
