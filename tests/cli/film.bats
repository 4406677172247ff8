#!/usr/bin/env bats
load helpers
load both_engines

@test "an edge through a pixel's centre is half the light, not half the value" {
    shader upright.glsl 'colour = vec4(step(2.5, pixel.x));'
    canyon-render upright.glsl --size 5x1 --samples 64 -o f.png
    same "$(pixel f.png all | xargs)" "0 0 0 188 188 188 255 255 255"
    shader level.glsl 'colour = vec4(step(0.5, pixel.y));'
    canyon-render level.glsl --size 1x1 --samples 64 -o f.png
    same "$(pixel f.png all)" "188 188 188"
}

@test "the shutter spreads samples over its share of the frame" {
    shader blink.glsl 'colour = vec4(fract(iTime * 30.0) < 0.5);'
    canyon-render blink.glsl --size 2x2 --t 7f --samples 64 --shutter 360 -o f.png
    same "$(pixel f.png all)" "188 188 188"
    canyon-render blink.glsl --size 2x2 --t 7f --shutter 360 -o f.png
    same "$(pixel f.png all)" "188 188 188"
    canyon-render blink.glsl --size 2x2 --t 7f --samples 64 --shutter 180 -o f.png
    same "$(pixel f.png all)" "255 255 255"
}

@test "one sample is the plain picture, whatever the shutter" {
    canyon-render --size 64x36 --t 7 -o plain.png
    canyon-render --size 64x36 --t 7 --samples 1 --shutter 180 -o one.png
    cmp plain.png one.png
}

@test "averaging leaves every level of a steady picture as it is, and clamps as a screen does" {
    shader ramp.glsl 'colour = vec4(floor(pixel.x) / 255.0, pixel.y < 0.5 ? 9.0 : 1.0, -3.0, 1);'
    canyon-render ramp.glsl --size 256x1 -o one.png
    canyon-render ramp.glsl --size 256x1 --samples 7 -o many.png
    same "$(pixel one.png many.png)" "999.00 0 0.0000"
    same "$(pixel many.png 77 0)" "77 255 0"
}

@test "--max-pixels draws small and scales up" {
    shader size.glsl 'colour = vec4(iResolution.xy / 255.0, 0, 1);'
    canyon-render size.glsl --size 200x100 --max-pixels 5000 -o f.png
    same "$(pixel f.png)" 200x100
    same "$(pixel f.png all)" "100 50 0"
}

@test "the widest and the tallest pictures have no seams between tiles" {
    shader steps.glsl 'colour = vec4(fwidth(pixel.x + pixel.y) == 2.0, pixel.x + pixel.y > 0.0, 0, 1);'
    for size in 16384x3 3x16384; do
        canyon-render steps.glsl --size $size -o f.png
        same "$(pixel f.png)" $size
        same "$(pixel f.png all)" "255 255 0"
    done
}

@test "a size that memory cannot hold is refused with one that it can" {
    [[ -z $SANITIZED ]] || skip "the sanitizers reserve terabytes of address space"
    ulimit -v 4000000
    refuses 2 "would fit" --size 16384x16384 -o f.png
}
