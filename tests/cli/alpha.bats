#!/usr/bin/env bats
load helpers
load both_engines
load shaders
load video
load media

# The left half is a colour at 40%, and the right half is discarded.
translucent() { shader a.glsl 'if (pixel.x > 16.) discard; colour = vec4(200, 100, 50, 102) / 255.;'; }

@test "alpha is kept, apart from the colour, in PNG and video, whole and joined" {
    translucent
    canyon-render a.glsl --size 32x16 -o opaque.png
    same "$(rgba opaque.png 4 4) / $(rgba opaque.png 28 4)" "200 100 50 255 / 0 0 0 255"
    for depth in 8 16; do
        canyon-render a.glsl --alpha --depth $depth --size 32x16 -o a.png
        same "$(convert a.png -depth 8 -sample 2x1! rgba:- | od -An -tu1 | xargs)" "200 100 50 102 0 0 0 0"
    done
    for type in mkv mov webm; do
        local decoder=()
        [[ $type != webm ]] || decoder=(-c:v libvpx-vp9)
        for shard in 1 2; do canyon-render -q a.glsl --alpha --size 32x16 --to 4f --shard $shard/2 -o $shard.$type; done
        command canyon-render --join {1,2}.$type -o joined.$type
        for file in {2,joined}.$type; do
            near "$(rgba "$file" 4 4 "${decoder[@]}")" "200 100 50 102" 3
            near "$(rgba "$file" 28 4 "${decoder[@]}" | cut -d' ' -f4)" 0 1
        done
        shader b.glsl 'colour = texture(iChannel0, vec2(.1)).aaaa;'
        near "$(colours b.glsl --channel 0=joined.$type)" "102 102 102" 1
    done
    same "$(probe joined.mov stream=profile)" 4444
}

@test "an EXR's light is multiplied by its alpha" {
    translucent
    # 200, 100 and 50 are 0.5776, 0.1274 and 0.0319 in linear light.
    verdict b.glsl '//! channel 0 a.exr' '' 'distance(texelFetch(iChannel0, ivec2(4), 0), .4 * vec4(.5776, .1274, .0319, 1)) < 2e-4'
    for samples in 1 4; do
        canyon-render a.glsl --alpha --samples $samples --size 32x16 -o a.exr
        is_green b.glsl
    done
}

@test "edges have no fringe of the unseen colour, when averaged or scaled" {
    shader a.glsl 'colour = pixel.x < iResolution.x * .53125 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 0);'
    canyon-render a.glsl --alpha --samples 16 --size 16x4 -o a.png
    near "$(rgba a.png 8 1)" "255 0 0 128" 1
    canyon-render a.glsl --alpha --max-pixels 1024 --size 128x32 -o a.png
    near "$(rgba a.png 67 1)" "255 0 0 191" 1
}

@test "a format or an encoder that cannot hold it is refused" {
    once
    translucent
    for name in a.jpg a.mp4 a.gif a.y4m; do refuses 2 "--alpha: is for .png" a.glsl --alpha -o $name; done
    refuses 2 "--alpha: libx264 cannot keep it" a.glsl --alpha --codec libx264 -o a.mkv
    canyon-render -q a.glsl --alpha --codec qtrle --size 32x16 --to 1f -o a.mov
    same "$(rgba a.mov 4 4)" "200 100 50 102"
}

@test "a golden keeps alpha, and a change in it alone fails" {
    once
    translucent
    canyon-render --check golden --add a -- a.glsl --alpha --size 32x16
    same "$(rgba golden/a.png 4 4)" "200 100 50 102"
    canyon-render --check golden
    sed -i s/102/110/ a.glsl
    run canyon-render --check golden
    same "$status" 1
}
