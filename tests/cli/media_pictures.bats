#!/usr/bin/env bats
# Finding media, stand-ins, cube maps, volumes and the rarer kinds of picture.
load helpers
load both_engines
load shaders
load media

LONDON=8de3a3924cb95bd0e95a443fff0326c869f9d4979cd1d5b6e94e2a01f5be53e9.jpg
NOISE=f735bee5b64ef98879dc618b016ecf7939a5756040c2cde21ccb15e69a6e1cfb.png
GRAY=0c7bf5fe9462d5bffbd11126e82908e39be3ce56220d900f633d58fb432e56f5.png
PEBBLES=ad56fba948dfba9ae698198c109e71f118a54d209c0ea50d77ea546abad89c57.png

# stock CHANNEL TYPE NAME [VFLIP]
stock() {
    input "$1" "$2" 5 "\"filepath\": \"/media/a/$3\", \"sampler\": {\"filter\": \"nearest\", \"vflip\": \"${4:-false}\"}"
}

# exports BODY INPUT...
exports() { passes "$(pass image "$1" 0 "${@:2}")" >a.json; }

# Face n has the red 10 (n + 1), with green in its top half.
make_cube() {
    local face names=("" _1 _2 _3 _4 _5)
    for face in "${!names[@]}"; do
        convert -size 8x4 "xc:rgb($((10 * face + 10)),200,0)" "xc:rgb($((10 * face + 10)),0,0)" -append "sky${names[face]}.png"
    done
}

@test "media are found beside the export, then in --media, then in the user's folder" {
    export XDG_DATA_HOME=$PWD/data
    mkdir -p data/canyon-render/media given
    exports 'colour = texture(iChannel0, pixel);' "$(stock 0 texture t.png)"
    convert -size 1x1 'xc:rgb(1,0,0)' data/canyon-render/media/t.png
    same "$(colours a.json --media given)" "1 0 0"
    convert -size 1x1 'xc:rgb(2,0,0)' given/t.png
    same "$(colours a.json --media given)" "2 0 0"
    convert -size 1x1 'xc:rgb(3,0,0)' t.png
    same "$(colours a.json --media given)" "3 0 0"
    refuses 2 "--media: there is no folder absent" a.json --media absent -o never.png
}

@test "one error lists all that is missing and read, and --list shows the rest" {
    once
    exports 'colour = texture(iChannel0, pixel) + texture(iChannel1, pixel.xyy) + iChannelTime[3];' \
        "$(stock 0 texture $LONDON)" "$(stock 1 cubemap sky.png)" "$(stock 2 texture $NOISE)" "$(input 3 mic 1)"
    sed -i 's/"info": {}/"info": {"name": "Dusk\\u001b", "username": "tester"}/' a.json
    run canyon-render a.json -o never.png
    same "$status ${lines[0]}" "2 canyon-render: a.json: 3 of its inputs are missing:"
    same "${lines[1]}" "    Image, iChannel0: texture 'London', https://www.shadertoy.com/media/a/$LONDON"
    same "${lines[2]}" "    Image, iChannel1: cube map, https://www.shadertoy.com/media/a/sky.png (with _1 to _5)"
    same "${lines[3]}" "    Image, iChannel3: sound, a microphone"
    contains "${lines[5]}" --stand-ins
    run canyon-render --list a.json
    contains "${lines[0]}" "Dusk , by tester"
    contains "$output" "iChannel2  missing: texture 'RGBA Noise Medium'"
}

@test "an input that no running code reads is not needed" {
    passes '{"type": "common", "code": "vec4 unused() { return texture(iChannel0, vec3(1)); }"}' \
        "$(pass image 'colour = vec4(iChannelResolution[1].x, 1, 0, 1);' 0 "$(stock 0 cubemap sky.png)")" >a.json
    is_green a.json
}

@test "Gray Noise Medium is made, and the one-channel textures are red" {
    exports 'colour = texelFetch(iChannel0, ivec2(pixel), 0);' "$(stock 0 texture $GRAY)"
    canyon-render a.json --size 3x1 -o out.png
    local state=1234 expected=()
    for _ in 1 2 3; do
        state=$(((214013 * state + 2531011) % 2 ** 32))
        expected+=($((state >> 20 & 255)))
    done
    same "$(row out.png 0 3) / $(pixel out.png 0 0)" "${expected[*]} / ${expected[0]} 0 0"

    exports 'colour = texture(iChannel0, pixel);' "$(stock 0 texture $PEBBLES)"
    convert -size 2x2 'xc:rgb(90,90,90)' $PEBBLES
    same "$(colours a.json)" "90 0 0"
    convert -size 2x2 'xc:rgb(90,80,70)' own.png
    same "$(colours a.json --channel 0=own.png)" "90 80 70"
}

@test "stand-ins have the size, the colour and the relations of what they replace" {
    exports 'ivec2 at = ivec2(pixel) * 15; vec4 here = texelFetch(iChannel0, at, 0), moved = texelFetch(iChannel0, at - ivec2(37, 17) & 255, 0); colour = vec4(0, here.ga == moved.rb && here != moved && iChannelResolution[0].x == 256., 0, 1);' \
        "$(stock 0 texture $NOISE)"
    is_green a.json --stand-ins
    run canyon-render a.json --stand-ins -o out.png
    contains "$output" "'RGBA Noise Medium', https://www.shadertoy.com/media/a/$NOISE: a generated texture stands in"

    exports 'colour = textureLod(iChannel0, pixel, 9.);' "$(input 0 texture 5 "\"filepath\": \"/media/a/$LONDON\"")"
    near "$(colours a.json --stand-ins)" "146 135 122" 12
    exports 'colour = vec4(0, texture(iChannel0, vec3(0, 1, 0)).b > .8 && texture(iChannel0, vec3(0, -1, 0)).b < .3 && iChannelResolution[1] == vec3(32) && texture(iChannel1, vec3(.1)) != texture(iChannel1, vec3(.1, .1, .6)), 0, 1);' \
        "$(stock 0 cubemap sky.png)" "$(stock 1 volume v.bin)"
    is_green a.json --stand-ins

    exports 'colour = texture(iChannel0, pixel / iResolution.xy);' "$(input 0 webcam 1)"
    canyon-render -q a.json --stand-ins --size 64x36 --to 2 --fps 1 -o f%d.png
    holds "$(pixel f0.png f1.png | cut -d' ' -f1) < 20"
    shows pasted.glsl uv
    holds "$(colours pasted.glsl --stand-ins | wc -l) > 20"
}

@test "--shader picks from an account's export, and an address gets a hint" {
    once
    one() { passes "$(pass image "colour = vec4($2);")" | sed "s/\"info\": {}/\"info\": {\"id\": \"$1\"}/"; }
    echo "{\"shaders\": [$(one first '1, 0, 0, 1'), $(one second '0, 1, 0, 1')]}" >all.json
    is_green all.json --shader second
    refuses 2 "third" all.json --shader third -o never.png
    refuses 2 "--shader: primer is not a Shadertoy export" primer --shader first -o never.png
    refuses 2 "save the shader as JSON" https://www.shadertoy.com/view/XsX3RB -o never.png
}

@test "a cube map's faces, as they are and flipped" {
    make_cube
    local ways='vec3[](vec3(1, .5, 0), vec3(-1, .5, 0), vec3(0, 1, -.5), vec3(0, -1, .5), vec3(0, .5, 1), vec3(0, .5, -1))'
    shows a.glsl "${ways}[int(pixel.x)]"
    canyon-render a.glsl --channel 0=sky.png,cube,nearest --size 6x1 -o out.png
    same "$(row out.png 0 6) $(pixel out.png all | cut -d' ' -f2 | sort -u)" "10 20 30 40 50 60 200"
    echo '//! channel 0 sky.png cube nearest flip' >>a.glsl
    canyon-render a.glsl --size 6x1 -o out.png
    same "$(row out.png 0 6) $(pixel out.png all | cut -d' ' -f2 | sort -u)" "10 20 40 30 50 60 0"

    exports 'colour = texture(iChannel0, vec3(0, 1, -.5)) + iChannelResolution[0].x;' "$(stock 0 cubemap sky.png true)"
    same "$(colours a.json)" "40 0 0"
    convert -size 4x4 xc:red sky_4.png
    refuses 2 "sky_4.png: the faces of a cube map are squares of one size" a.json -o never.png
}

@test "a volume of bytes or floats" {
    printf 'BIN\0\2\0\0\0\1\0\0\0\2\0\0\0\1\0\0\0\x0a\x14\x1e\x28' >v.bin
    shows a.glsl 'vec3(pixel.x / 2., .5, floor(pixel.x / 2.) / 2. + .25)'
    canyon-render a.glsl --channel 0=v.bin,nearest --size 4x1 -o out.png
    same "$(row out.png 0 4) / $(pixel out.png 0 0)" "10 20 30 40 / 10 0 0"
    printf 'BIN\0\1\0\0\0\1\0\0\0\1\0\0\0\2\0\x0a\0\0\0\x20\x41\0\0\x80\xbf' >floats.bin
    verdict b.glsl '//! channel 0 floats.bin' '' 'texture(iChannel0, vec3(.5)) == vec4(10, -1, 0, 1)'
    is_green b.glsl
    head -c 23 v.bin >short.bin
    refuses 2 "short.bin: cut short" a.glsl --channel 0=short.bin -o never.png
}

@test "the Cubemap pass runs after the buffers, and reads its own last frame" {
    shader buffer.glsl 'colour = vec4(iFrame);'
    cat >cube.glsl <<'EOF'
//! channel 0 cubemap nearest
//! channel 1 A
void mainCubemap(out vec4 colour, vec2 pixel, vec3 origin, vec3 way) {
    colour = vec4(way + origin, texture(iChannel0, way).a + texelFetch(iChannel1, ivec2(0), 0).r + iResolution.x / 1024.);
}
EOF
    verdict a.glsl $'//! cubemap cube.glsl\n//! buffer A buffer.glsl\n//! channel 2 cubemap' \
        'vec3 way = normalize(cos(pixel.xyx * vec3(1, 2, 3) + pixel.yxy)); vec4 seen = texture(iChannel2, way);' \
        'distance(seen.xyz, way) < .005 && abs(seen.a - 3.) < .01 && iChannelResolution[2].x == 1024.'
    is_green a.glsl --fps 2

    passes '{"type": "cubemap", "code": "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = d.zyxx; }"}' \
        "$(pass image 'colour = texture(iChannel0, vec3(0, 1, 0));' 0 "$(input 0 cubemap '"4dX3Rr"')")" >a.json
    is_green a.json
}

@test "WebP, TIFF, EXR and Radiance pictures, whose floats stay floats" {
    make_with color=0x336699:2x2,format=rgb24 -frames:v 1 -lossless 1 -pix_fmt bgra t.webp
    shows a.glsl uv
    same "$(colours a.glsl --channel 0=t.webp)" "51 102 153"
    convert t.webp t.tif
    same "$(colours a.glsl --channel 0=t.tif)" "51 102 153"

    # A row of (100, 0.5, 0), above one of (0, 0, 2).
    verdict a.glsl '' '' 'texelFetch(iChannel0, ivec2(0, 1), 0) == vec4(100, .5, 0, 1) && texelFetch(iChannel0, ivec2(0), 0).b == 2.'
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n\2\2\0\10\x88\xc8\x88\1\x88\0\x88\x87' >t.hdr
    for _ in {1..8}; do printf '\0\0\x80\x82'; done >>t.hdr
    is_green a.glsl --channel 0=t.hdr
    for depth in half float; do
        printf '\0\0\0\x3f\0\0\0\0''\0\0\0\0\0\0\0\x40''\0\0\xc8\x42\0\0\0\0' |
            ffmpeg -v error -y -f rawvideo -pix_fmt gbrpf32le -s 1x2 -i - -format $depth t.exr
        is_green a.glsl --channel 0=t.exr
    done
    truncate -s -5 t.hdr t.exr
    refuses 2 "t.hdr: damaged or cut short at row 1" a.glsl --channel 0=t.hdr -o never.png
    refuses 2 "t.exr: damaged" a.glsl --channel 0=t.exr -o never.png
}

@test "a golden case finds its media from the manifest's folder" {
    once
    mkdir stock
    convert -size 1x1 xc:lime stock/t.png
    make_with sine=d=1 tone.flac
    exports 'colour = texture(iChannel0, pixel) + texture(iChannel1, vec2(.04, 0));' "$(stock 0 texture t.png)" "$(input 1 mic 1)"
    canyon-render --check golden --add a -- a.json --media stock --audio tone.flac --t 0.5 --size 8x8
    same "$(tail -1 golden/manifest.txt)" "a ../a.json --media ../stock --audio ../tone.flac --t 0.5 --size 8x8"
    (cd golden && canyon-render --check .)
}

@test "no coordinate makes a texture read as NaN" {
    only_on native "llvmpipe gives NaN"
    make_cube
    verdict a.glsl $'//! channel 0 sky.png cube\n//! channel 1 sky.png' \
        'vec3 none = vec3(iTime - .5), odd = normalize(none);' \
        'texture(iChannel0, none).a > .9 && texture(iChannel0, odd).a > .9 && texture(iChannel1, odd.xy).a > .9'
    is_green a.glsl
}

@test "the pixels of a quad share a mipmap's level" {
    convert -size 2x2 pattern:gray50 t.png
    shows a.glsl 'vec2(.25) + (pixel.x > 1. && pixel.y > 1. ? 64. : 0.)'
    canyon-render a.glsl --channel 0=t.png --size 2x2 -o out.png
    same "$(pixel out.png all | wc -l)" 1
}
