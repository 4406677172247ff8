#!/usr/bin/env bats
# Arrays that are too large and loops that never end, however they are disguised.
load helpers
load both_engines
load shaders

# too_large MESSAGE: of a.glsl.
too_large() {
    run canyon-render a.glsl --size 8x2 -o f.png
    contains "$output" "$1"
    same "$status" 2
}

@test "an array is too long however its length is written" {
    local length
    for length in 'int(2e5)' 'int(N * N)' 'int(pow(N, 2.))' 'int(SIZE.y) * 400' 'int(TABLE[1].most)'; do
        verdict a.glsl 'const float N = 500.; const vec2 SIZE = vec2(1, N);
            struct Row { vec2 unused; float most; }; const Row TABLE[] = Row[](Row(SIZE, 1.), Row(SIZE, 2e5));' \
            "float a[$length];" true
        too_large "a.glsl:4: arrays hold over 131072 numbers"
    done
}

@test "no kind of array escapes the limits" {
    local line
    for line in 'float a[int(1e9)];' 'uniform float a[int(1e9)];' 'void f(float a[1000000000]) {}'; do
        verdict a.glsl "$line" '' true
        too_large "a.glsl:1: arrays hold over 131072 numbers in all, and this alone over 2097152"
    done
    verdict a.glsl 'float[200000] f() {}' '' 'f()[iFrame] == 0.'
    too_large "a.glsl:1: arrays hold over"
    line='float a[int(determinant(mat2(500)))];'
    verdict a.glsl "$line" '' true
    too_large "a.glsl:1: array size"
}

@test "a length made from floats is the driver's own" {
    verdict a.glsl 'const float N = 2500.;' \
        'float a[int(N * 2.0)], b[int(length(vec2(3, 4)))], c[uint(sqrt(N))], d[a.length() / 100]; a[4999] = pixel.x;' \
        'a[iFrame + 9999] > 0. && a.length() == 5000 && b.length() == 5 && c.length() == 50 && d.length() == 50'
    is_green a.glsl
}

@test "a loop that only the optimiser sees to be stuck is an error" {
    local loop paint='colour.r += 0.01 * pixel.x;'
    for loop in "while (i < 10) { $paint if (false) i++; }" \
        "while (i < 10) { $paint if (on) continue; i++; }" \
        "for (; i < 10 || on; i++) $paint" \
        "for (; i < 10; i++) { $paint i--; }" \
        "for (; i < 10; i++) { $paint reset(i); }" \
        "for (; i < 10; i = i * zero) $paint" \
        "for (; i < 10; i += int(sin(0.))) $paint" \
        "for (; i < 10; i *= 2) $paint" \
        "for (; i * zero < 10; i++) $paint" \
        "for (uint u = 5u; u >= uint(zero); u--) $paint" \
        "for (vec2 v; v.x < 1.; v.y++) $paint"; do
        echo "void reset(out int i) { i = 0; }
            void f(inout vec4 colour, vec2 pixel, bool on, int zero) { int i; if (pixel.x > 4.) $loop }
            void mainImage(out vec4 colour, vec2 pixel) { f(colour, pixel, true, 0); }" >a.glsl
        echo "$loop"
        refuses 3 "a.glsl" a.glsl --size 8x2 --timeout "$PATIENCE" -o f.png
    done
}

@test "a signed constant keeps its sign" {
    verdict a.glsl '' 'float a[(-8 >> 30u) + 3];' 'a.length() == 2'
    is_green a.glsl
    verdict b.glsl '' '' 'atan(float(0xffffffff)) < 0.'
    is_green b.glsl
}
