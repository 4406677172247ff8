#!/usr/bin/env bats
# The native engine as a user meets it: the same bytes everywhere, shaders that misbehave, and its cache.

load helpers
load shaders

# draw FILE ARGUMENT...: with a cache of this test's own.
draw() { XDG_CACHE_HOME=$PWD/cache canyon-render --device native --size "${SIZE:-37x19}" --t 0.5 -q "$@"; }
KERNELS=cache/canyon-render/kernels

# A shader whose every bit shows, with derivatives and mipmapped reads where its pixels have parted ways.
write_touchy_shader() {
    cp "$FIXTURES/0.1.0/texture.png" .
    cat >a.glsl <<'END'
//! channel 0 texture.png mipmap
float churn(float x) {
    for (int i = 0; i < 3 + iFrame / 8; i++) x = sin(3.0 * x + 1.0) + 0.1 * pow(abs(x), 1.3) + 0.1 * fwidth(x);
    return x;
}
void mainImage(out vec4 colour, vec2 pixel) {
    float x = 0.1 * pixel.x + iTime, kept[40];
    if (int(pixel.x + 3.0 * pixel.y) % 7 == 0) discard;
    if (pixel.x < 4.0 || pixel.y > 13.0) x = churn(x);
    else if (int(pixel.x) % 3 != 0) x = churn(2.0 * x) + texture(iChannel0, pixel * x * 0.1).r;
    for (int i = 0; i < int(pixel.x + pixel.y); i++) {
        x = cos(x + dFdx(x)) + texture(iChannel0, vec2(x, dFdy(kept[i % 40]))).g;
        kept[(i + int(pixel.x)) % 40] = x;
        if (x > 1.7) break;
        if (x < 0.2) continue;
        x = churn(x);
    }
    colour.rgb = fract(43758.5453 * sin(vec3(x, dFdx(x), dFdy(x))));
}
END
}

write_plain_shader() { shader a.glsl 'colour = vec4(sin(pixel), log(pixel) / 4.0);'; }

# draws_as_before: a.glsl gives want.png again, and says nothing.
draws_as_before() {
    rm -f got.png
    same "$(draw a.glsl -o got.png 2>&1)" ""
    cmp want.png got.png
}

@test "every instruction set and number of cores gives the same bytes, cached or not, at any size" {
    write_touchy_shader
    draw a.glsl -o want.png
    holds "$(pixel want.png all | wc -l) > 500"
    for cpu in avx512 avx2 sse4 sse2; do
        CANYON_RENDER_CPU=$cpu draws_as_before
    done
    first_core=$(taskset -cp $$ | grep -oP ': \K\d+')
    (taskset -cp "$first_core" $BASHPID && draws_as_before)
    for SIZE in 1x1 2x9 9x1 15x7; do
        draw a.glsl -o want.png
        CANYON_RENDER_CPU=sse4 draw a.glsl -o got.png
        cmp want.png got.png
    done
}

@test "an unknown instruction set is refused" {
    shader a.glsl 'colour = vec4(1);'
    CANYON_RENDER_CPU=avx3 refuses 2 "CANYON_RENDER_CPU: " a.glsl --device native --size 2x2 -o a.png
}

# passes_natively FILE: it is green, at the widest and the narrowest lanes.
passes_natively() {
    for cpu in avx512 sse2; do
        CANYON_RENDER_CPU=$cpu XDG_CACHE_HOME=$PWD/cache is_green "$1" --device native
    done
}

@test "a wild index stays within its own array" {
    verdict a.glsl 'const int TABLE[6] = int[](1, 2, 3, 4, 5, 6); int before[520], large[100000], after[520];' '
        int wild = int[](-1, 100000, 1 << 30, 1 << 31, 2147483647, -100001)[int(pixel.x) % 6];
        int few[3], some[20];
        ivec4 parts = ivec4(0);
        large[wild] = 7; few[wild] = 7; some[wild] = 7; parts[wild] = 7;
        int strays = 0;
        for (int i = 0; i < 520; i++) strays += before[i] + after[i];' \
        'strays == 0 && (wild < 0 ? large[0] + few[0] + some[0] + parts.x : large[99999] + few[2] + some[19] + parts.w)
         == 28 && large[wild] == 7 && TABLE[wild] == (wild < 0 ? 1 : 6)'
    passes_natively a.glsl
}

@test "a large array starts at zero in every pixel and every call" {
    verdict a.glsl 'int stale(int at) { int list[5000]; int old = list[at]; list[at] = 5; return old; }
        void fill(out int list[20], int at) { list[at] += 1; }' \
        'int at = int(pixel.x) & 1, list[20]; fill(list, at); fill(list, at + 2);' \
        'stale(at) + stale(at) == 0 && list[at] == 0 && list[at + 2] == 1'
    passes_natively a.glsl
}

@test "an array that is copied over a neighbour which it also reads is whole" {
    verdict a.glsl 'struct Pair { int a[40]; int b[40]; };' \
        'int at = int(pixel.x); Pair s, t; s.b[at] = 10; t.a[at] = 20; t = Pair(s.b, t.a);' \
        't.a[at] == 10 && t.b[at] == 20'
    passes_natively a.glsl
}

@test "wild coordinates read nothing that was never written" {
    cp "$FIXTURES/0.1.0/texture.png" .
    verdict a.glsl '//! channel 0 texture.png mipmap' '
        float huge = exp(200.0 + pixel.x), wild[7] = float[](1.0, -1e-9, 1e9, -3e38, huge, -huge, huge - huge);
        ivec2 p = ivec2(pixel);
        colour = textureLod(iChannel0, vec2(wild[p.x % 7], wild[p.y % 7]), float(p.x / 7));
        return;' true
    draw a.glsl -o want.png
    for fill in 1 170; do MALLOC_PERTURB_=$fill draws_as_before; done
}

@test "large tables and deep nests of loops compile without running away" {
    verdict table.glsl "const int TABLE[] = int[]($(seq -s, 0 4999));" '' 'TABLE[300 * int(pixel.x)] == 300 * int(pixel.x)'
    verdict uniform.glsl '' "int n = iFrame; $(printf 'for (int i = 0; i < 30; i++) %.0s' 1 2 3 4) n = n * 3 % 7;" 'n == 1'
    verdict deep.glsl '' "int n = 0; $(printf 'for (int i = 14; i < iFrame; i++) %.0s' {1..20}) n += int(pixel.x);" \
        'n == int(pixel.x)'
    for file in table uniform deep; do
        (ulimit -t 20 && XDG_CACHE_HOME=$PWD/cache is_green $file.glsl --device native)
    done
}

@test "no division traps, in a lane or in a loop's counter" {
    verdict a.glsl '' '
        int least = 1 << 31, sum = 0, own = int(pixel.x) % 3 - 1;
        for (int i = iFrame - 16; i < iFrame - 13; i++) sum += least / i + least % i + int(7u / uint(i) + 7u % uint(i));
        if (own == 1) sum += least / own + least % own;' 'sum == (own == 1 ? least : 0) + 11'
    passes_natively a.glsl
}

@test "a loop of millions of trips is whole" {
    verdict a.glsl '' 'int odd = 0, trips = 3000000 + 2 * int(pixel.x); for (int i = 0; i < trips; i++) odd += i & 1;' \
        'odd == trips / 2'
    XDG_CACHE_HOME=$PWD/cache is_green a.glsl --device native
}

@test "a continue within two switches goes on to the loop's next trip" {
    verdict a.glsl '' 'int sum = 0, k = int(pixel.x) & 1;
        for (int i = 0; i < 99; i++) { switch (k) { case 0: switch (i & 1) { case 0: continue; } case 1: sum++; } }' \
        'sum == (k == 0 ? 49 : 99)'
    passes_natively a.glsl
}

@test "an endless loop runs into the timeout, and leaves no file" {
    for loop in 'while (pixel.x > 0.0) colour.r += 1.0;' 'for (;;) {}'; do
        shader a.glsl "$loop"
        run draw a.glsl --timeout 0.3 -o a.png
        same "$status" 3
        contains "$output" "a frame took over 0.3 s"
        same "$(find . -maxdepth 1 -type f)" ./a.glsl
    done
}

@test "Ctrl-C ends an endless loop, and leaves no file" {
    shader a.glsl 'while (pixel.x > 0.0) colour.r += 1.0;'
    for file in a.png a.mp4; do
        XDG_CACHE_HOME=$PWD/cache run timeout --preserve-status -k 20 -s INT 0.5 \
            canyon-render a.glsl --device native --size 16x16 -o $file
        same "$status" 130
        [[ ! -e $file ]]
    done
}

@test "the cache is private, and a second run loads no compiler" {
    write_plain_shader
    loads_llvm() { LD_DEBUG=files draw a.glsl -o a.png 2>&1 | grep -c 'file=.*libLLVM' || true; }
    umask 0
    holds "$(loads_llvm) > 0"
    same "$(loads_llvm)" 0
    same "$(stat -c %a cache/canyon-render $KERNELS $KERNELS/* | sort -u | xargs)" "600 700"
}

@test "damaged entries in the cache change nothing, and are replaced" {
    write_plain_shader
    draw a.glsl -o want.png
    whole=$(cksum $KERNELS/*)
    entries=("$KERNELS"/*)
    empty() { : >"$1"; }
    halve() { truncate -s $(($(stat -c %s "$1") / 2)) "$1"; }
    scribble() { printf scribble | dd of="$1" bs=1 seek=100 conv=notrunc status=none; }
    swap() { mv "$1" spare && mv "${entries[0]}" "$1" 2>/dev/null || true; mv spare "${entries[0]}"; }
    for damage in empty halve scribble swap; do
        for entry in "${entries[@]}"; do $damage "$entry"; done
        [[ $(cksum $KERNELS/*) != "$whole" ]]
        draws_as_before
        same "$(cksum $KERNELS/*)" "$whole"
    done
}

@test "a cache that is read-only, or cannot be made, changes nothing" {
    write_plain_shader
    draw a.glsl -o want.png
    rm $KERNELS/*
    chmod 500 $KERNELS
    draws_as_before
    rm -r cache
    touch cache
    draws_as_before
}

@test "a cache with no room changes nothing, and keeps no part of an entry" {
    write_plain_shader
    draw a.glsl -o want.png
    rm $KERNELS/*
    (trap '' XFSZ && ulimit -f 2 && draws_as_before)
    same "$(find $KERNELS -type f \( -size +2047c -o -name '*.*' \))" ""
}

@test "a cache that others may write to is neither read nor written" {
    write_plain_shader
    draw a.glsl -o want.png
    chmod g+w $KERNELS
    touch -d 2001-01-01 $KERNELS/*
    draws_as_before
    same "$(find $KERNELS -type f -newermt 2002-01-01)" ""
}

@test "runs side by side share an empty cache" {
    write_plain_shader
    runs=()
    for i in 1 2 3 4; do
        draw a.glsl -o $i.png 3>&- &
        runs+=($!)
    done
    for job in "${runs[@]}"; do wait "$job"; done
    cp 1.png want.png
    for i in 2 3 4; do cmp want.png $i.png; done
    draws_as_before
    same "$(find $KERNELS -name '*.*')" ""
}

@test "a cache that has grown too large loses the entries that were used longest ago" {
    shader a.glsl 'colour = vec4(1);'
    (umask 77 && mkdir -p $KERNELS)
    for year in 2001 2002 2003 2004; do
        truncate -s 100M $KERNELS/$year
        touch -d $year-01-01 $KERNELS/$year
    done
    draw a.glsl -o a.png
    same "$(cd $KERNELS && echo 200?)" "2003 2004"
}
