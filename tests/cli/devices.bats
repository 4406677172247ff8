#!/usr/bin/env bats
# Drivers other than plain llvmpipe, and what differs between CPUs.

load helpers

# Zink on Mesa's Vulkan rasteriser: a second real driver, which runs draws in the background as a GPU does.
zink() {
    GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 "$@"
}

@test "on Zink, which counts as a GPU, the canyon is llvmpipe's picture every time" {
    contains "$(zink canyon-render --list-devices)" "gpu       zink"
    canyon-render --device software --t 11.5 --size 96x54 -o want.png
    for _ in 1 2 3; do
        zink canyon-render --device gpu --t 11.5 --size 96x54 -o got.png
        grep -qa zink got.png
        canyon-render --diff want.png got.png
    done
}

@test "on Zink, buffers, textures and samples give the stored pictures" {
    zink canyon-render --check "$FIXTURES/0.1.0/golden" --device gpu --case comet --case rings
}

@test "the software device is llvmpipe whichever driver the environment names" {
    shader red.glsl 'colour = vec4(1, 0, 0, 1);'
    for driver in d3d12 zink; do
        GALLIUM_DRIVER=$driver canyon-render red.glsl --device software --size 2x2 -o f.png
        grep -qaP 'renderer\0+llvmpipe' f.png
    done
    # Mesa leaks its options when a driver fails to start, and is unloaded before a suppression could name it.
    GALLIUM_DRIVER=d3d12 ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 canyon-render --size 2x2 -o f.png
    grep -qaP 'renderer\0+canyon-render native with llvmpipe' f.png
}

@test "an infinite colour is white, and NaN and minus infinity are black, on any CPU" {
    shader a.glsl 'float huge = exp(200.0 + pixel.x); colour = vec4(huge, -huge, sqrt(-pixel.x), 1);'
    shader b.glsl 'colour = vec4(1e10, 1e20, 1e38, 1) * pixel.x;'
    for cpu in avx2 sse4.1 sse2; do
        for options in --samples=1 --samples=2 --depth=16; do
            GALLIUM_OVERRIDE_CPU_CAPS=$cpu canyon-render a.glsl --device software --size 8x2 "$options" -o a.png
            GALLIUM_OVERRIDE_CPU_CAPS=$cpu canyon-render b.glsl --device software --size 8x2 "$options" -o b.png
            same "$({ pixel a.png all && pixel b.png all; } | sed s/65535/255/g | xargs)" "255 0 0 255 255 255"
        done
    done
}

@test "a check of many shaders takes little more memory than one of a few" {
    [[ $BUILD != */sanitized ]] || skip "AddressSanitizer keeps freed memory"
    mkdir golden
    for i in {100..199}; do
        shader "golden/$i.glsl" "colour = vec4($i) / 255.0;"
        echo "$i $i.glsl --size 2x2"
    done >golden/manifest.txt
    peak() { command time -o peak -f %M canyon-render --check golden --update -q --device software "$@" >/dev/null && cat peak; }
    holds "$(peak) - $(peak --case '1[0-2]?') < 40000"
}

@test "a size over the limit for a texture is refused by that limit's name" {
    refuses 2 "a texture is at most 1 GiB" --samples 4 --size 7016x9933 -o poster.png
}
