#!/usr/bin/env bats
# Samples with buffers, --settle, --probe and the views that every shader has.
load helpers
load both_engines
load shaders

DISC='vec4(step(distance(pixel, vec2(14.3 + 9. * sin(iTime), 11.6)), 8.))'

# with_buffers IMAGE_BODY A_BODY [B_BODY]: a.glsl, whose passes read Buffer A as channel 0 and B as channel 1.
with_buffers() {
    shader a.glsl "$1"
    shader A.glsl "$2"
    shader B.glsl "${3:-}"
    printf '//! buffer A A.glsl\n//! buffer B B.glsl\n//! channel 0 A\n//! channel 1 B\n' >>a.glsl
    echo '//! channel 0 A' >>B.glsl
    [[ $2 != *iChannel0* ]] || echo '//! channel 0 A' >>A.glsl
}

# is_like_one_pass ARGUMENT...: a.glsl gives what the disc does when the Image draws it.
is_like_one_pass() {
    shader one.glsl "colour = $DISC;"
    canyon-render one.glsl --size 32x24 --t 1 "$@" -o wanted.png
    canyon-render a.glsl --size 32x24 --t 1 "$@" -o got.png
    holds "$(pixel got.png all | wc -l) > 8 && $(pixel got.png wanted.png | cut -d' ' -f2) <= 1"
}

@test "samples reach the pass that draws the picture, and not the filters after it" {
    with_buffers 'colour = texture(iChannel1, pixel / iResolution.xy);' "colour = $DISC;" \
        'colour = texture(iChannel0, pixel / iResolution.xy);'
    is_like_one_pass --samples 16
    is_like_one_pass --shutter 360 --fps 2
    shader A.glsl "if (iTime > 10.) colour = $DISC;"
    holds "$(canyon-render a.glsl --size 32x24 --t 12 --samples 16 -o late.png && pixel late.png all | wc -l) > 8"
}

@test "samples leave a table alone, and state with feedback" {
    local table='colour = vec4(pixel == vec2(.5) ? 8. : 0.);' radius='texture(iChannel0, .5 / iResolution.xy).r'
    with_buffers "colour = ${DISC/8./$radius};" "$table"
    is_like_one_pass --samples 16
    with_buffers 'colour = texelFetch(iChannel1, ivec2(pixel), 0);' "$table if (iFrame > 0) colour = texelFetch(iChannel0, ivec2(pixel), 0);" \
        "colour = ${DISC/8./$radius};"
    is_like_one_pass --shutter 180 --fps 3
}

@test "samples are refused where feedback carries the picture or all its motion" {
    with_buffers 'colour = texture(iChannel0, pixel / iResolution.xy);' \
        "colour = mix(texture(iChannel0, pixel / iResolution.xy), $DISC, .2);"
    refuses 2 "use --settle N" a.glsl --size 32x24 --samples 4 -o never.png
    with_buffers "colour = ${DISC/iTime/texelFetch(iChannel0, ivec2(0), 0).r};" \
        'colour = texelFetch(iChannel0, ivec2(0), 0) + iTimeDelta;'
    refuses 2 "--shutter would blur nothing" a.glsl --size 32x24 --shutter 360 -o never.png
}

@test "--settle holds the time while the frames count from 0, anew for each picture" {
    with_buffers 'colour = vec4(texelFetch(iChannel0, ivec2(0), 0).rg, iFrame, 0) / 255.;' \
        'colour = texelFetch(iChannel0, ivec2(0), 0) + vec4(iFrame, iTime, 0, 0);'
    canyon-render a.glsl --size 2x2 --t 2.5 --fps 1 --settle 10 -o out.png
    same "$(pixel out.png all)" "45 25 9"
    canyon-render -q a.glsl --size 2x2 --from 1 --to 3 --fps 1 --settle 10 -o f%d.png
    same "$(pixel f1.png all) / $(pixel f2.png all)" "45 10 9 / 45 20 9"
    canyon-render a.glsl --size 2x2 --t 2 --fps 1 --settle 10 --shutter 360 -o out.png
    same "$(pixel out.png all)" "45 25 9"
    refuses 2 "--settle: the scene has no buffer with feedback" primer --settle 10 -o never.png
}

@test "--probe prints each pass's raw numbers" {
    with_buffers 'colour = vec4(-2, 1e10, 1. / (iTime - 2.), sqrt(-iTime));' 'colour = vec4(pixel, iTime, 1. / 3.);' \
        'colour = texelFetch(iChannel0, ivec2(pixel), 0) * 1000.;'
    run command canyon-render a.glsl --device "$DEVICE" --size 8x4 --t 2 --probe 5,0
    same "${lines[0]}" "Buffer A   at 5.5,3.5: 5.5 3.5 2 0.333333343"
    same "${lines[1]}" "Buffer B   at 5.5,3.5: 5500 3500 2000 333.333344"
    same "${lines[2]}" "Image      at 5.5,3.5: -2 1e+10 inf nan"
    run canyon-render --size 32x18 --t 7 --probe 16,9 -o canyon.png
    [[ ${lines[-1]} =~ ^Light\ +at\ 16.5,8.5:(\ [0-9.]+){4}$ && -s canyon.png ]]
    refuses 2 "--probe: " a.glsl --size 8x4 --probe 8,0
    refuses 2 "--probe: is of the instant --t" a.glsl --probe 1,1 --to 2 -o never.mp4
}

@test "every shader has views of its buffers, and of NaN and infinity" {
    with_buffers 'colour = vec4(pixel.x < 1. ? sqrt(-iTime) : 1.);' 'colour = vec4(.2, 7, -1, 1);' \
        'colour = vec4(0, 0, 0, 1. / (pixel.x - 1.5));'
    same "$(colours a.glsl --view buffer-a)" "51 255 0"
    canyon-render a.glsl --size 3x1 --t 1 --view nan -o out.png
    same "$(pixel out.png 0 0) / $(pixel out.png 1 0) / $(pixel out.png 2 0)" "255 0 255 / 255 255 0 / 102 102 102"
    verdict own.glsl '//! view nan Mine' '' 'VIEW == VIEW_NAN'
    is_green own.glsl --view nan
}
