#!/usr/bin/env bats
# Exports, and scenes with buffers.
load helpers
load both_engines
load shaders

FETCH='texelFetch(iChannel0, ivec2(pixel), 0)'

counter() {
    passes "$(pass image "colour = $FETCH.aaaa / 255.;" 0 "$(input 0 buffer "$1")")" \
        "$(pass buffer "colour = $FETCH + 1.;" "$1" "$(input 0 buffer "$1")")"
}

counter_files() {
    shader a.glsl "colour = $FETCH / 255.;"
    shader count.glsl "colour = $FETCH + vec4(1, iTime, fract(pixel.x) * 2., 0);"
    printf '//! buffer A count.glsl\n//! channel 0 A\n' >>a.glsl
    echo '//! channel 0 A nearest' >>count.glsl
}

@test "all three forms of export replay their buffers from frame 0" {
    counter '"4dXGR8"' >site.json
    echo "[$(counter '"XsXGR8"')]" >PLUGIN.JSON
    printf '\xef\xbb\xbf\r\n{"shaders": [%s]}\r\n' "$(counter '"XdfGR8"')" >account.txt
    echo "{\"Shader\": $(counter 259 | sed 's/"type": "buffer", "id"/"ctype": "buffer", "id"/g')}" >api.json
    for file in site.json PLUGIN.JSON account.txt api.json; do same "$(colours "$file")" "16 16 16"; done
    same "$(colours site.json --fps 60)" "31 31 31"
}

@test "a pass sees this frame from earlier passes, and the last one from later ones" {
    local both='vec4(texture(iChannel0, vec2(.5)).r, texture(iChannel1, vec2(.5)).r, 0, 0)'
    passes "$(pass image "colour = ($both + texture(iChannel2, vec2(.5))) / 255.;" 0 \
        "$(input 0 buffer 259)" "$(input 1 buffer 257)" "$(input 2 buffer 260)")" \
        "$(pass buffer "colour = $FETCH;" 259 "$(input 0 buffer 258)")" \
        "$(pass buffer 'colour = vec4(iFrame);' 258)" \
        "$(pass buffer "colour = $FETCH;" 257 "$(input 0 buffer 258)")" >a.json
    same "$(colours a.json)" "14 15 0"
}

@test "buffers keep 32 bits and can have mipmaps, and a far frame without feedback needs no replay" {
    shader b.glsl 'colour = vec4(100001, -pixel.x, iFrame, 0);'
    verdict a.glsl $'//! buffer B b.glsl\n//! channel 0 B mipmap' '' \
        "$FETCH.xz == vec2(100001, 27000000) && textureLod(iChannel0, vec2(.5), 9.).y == -8."
    canyon-render a.glsl --size 16x8 --t 900000 --timeout 20 -o out.png
    same "$(pixel out.png all)" "0 255 0"
}

@test "buffers advance once a frame, unshifted, whatever the samples" {
    counter_files
    same "$(colours a.glsl)" "16 4 16" # green is (0 + 1 + ... + 15) / 30
    same "$(colours a.glsl --samples 5)" "16 4 16"
}

@test "a still is that frame of a sequence" {
    counter_files
    canyon-render a.glsl --size 16x8 --from 13f --to 17f -o f%d.png
    canyon-render a.glsl --size 16x8 --t 0.51 -o still.png
    same "$(pixel still.png f15.png)" "999.00 0 0.0000"
    same "$(pixel f16.png all | cut -d' ' -f1)" 17
}

@test "passes share the parameters of a file that they all include" {
    echo '//! param float level = 10' >common.glsl
    shader b.glsl 'colour = vec4(level);'
    shader a.glsl "colour = vec4($FETCH.r, level, 0, 0) / 255.;"
    sed -i '1i #include "common.glsl"' a.glsl b.glsl
    printf '//! buffer D b.glsl\n//! channel 0 D\n' >>a.glsl
    same "$(colours a.glsl --set level=40)" "40 40 0"
    rm b.glsl
    refuses 2 "a.glsl:3: b.glsl: No such file" a.glsl -o never.png
}

@test "an error names its tab and its line there" {
    local common='{"type": "common", "code": "// one\nfloat f() { return 1.; }"}'
    passes "$(pass image '')" "$common" "$(pass buffer '\n\ncolour = f(nowhere);\n' 258)" >a.json
    rejects "a.json[Buffer B]:3: " "colour = f(nowhere);" a.json
    passes "$(pass image '')" "${common/1./nowhere}" >b.json
    rejects "b.json[Common]:2: " "float f() { return nowhere; }" b.json
}

@test "missing media are named with their pass, and a picture needs no Sound pass" {
    for type in cubemap volume music musicstream mic video webcam hologram; do
        passes "$(pass image 'colour.g = 1.;')" \
            "$(pass buffer 'colour.r = float(textureSize(iChannel2, 0).x);' 259 "$(input 2 "$type" 9)")" >a.json
        run canyon-render a.json -o never.png
        contains "$status ${lines[1]}" "2     Buffer C, iChannel2: "
        is_green a.json --channel C2=none
    done
    passes "$(pass image 'colour.g = 1.;')" "$(pass sound 'not even GLSL' 0 "$(input 0 music 9)")" >b.json
    is_green b.json
}

@test "an export includes only what is in its own folder" {
    mkdir export export-too
    echo 'secret' | tee secret.glsl >export-too/secret.glsl
    ln -s ../secret.glsl export/link.glsl
    for name in ../secret.glsl "$PWD/secret.glsl" link.glsl ../export-too/secret.glsl; do
        passes "$(pass image "\\n#include \\\"$name\\\"\\n")" >export/a.json
        refuses 2 "export/a.json[Image]:2: cannot find \"$name\" inside the export's own folder" export/a.json -o never.png
    done
    echo 'colour.g = 1.;' >export/body.glsl
    passes "$(pass image '\n#include \"body.glsl\"\n')" >export/a.json
    is_green export/a.json
}

@test "JSON that is no export is refused" {
    once
    refused() { echo "$1" >a.json && refuses 2 "$2" a.json -o never.png; }
    refused '{"Error": "Shader not found"}' "Shader not found"
    refused $'{\n"renderpass": [' "not valid JSON"
    refused '{"shaders": []}' "it has no Image pass"
    refused '{"renderpass": [{"type": "image"}]}' "the pass has no code"
    refused "$(passes "$(pass image '' 0 "$(input 4 buffer 257)")")" "channel is not 0 to 3"
    refused "$(passes "$(pass image '')" "$(pass buffer '' 257)" "$(pass buffer '' 257)")" "two passes for Buffer A"
    refused "$(printf '[%.0s' {1..5000})" "depth"
    truncate -s 33M a.json
    refuses 2 "over the limit of 32 MiB" a.json -o never.png
}

# Stored goldens and half-finished jobs are known by these two texts.
@test "an export with every kind of channel has the hash and the arguments that 0.1.0 gave it" {
    cp "$FIXTURES/0.1.0/texture.png" .
    passes "$(pass buffer '' 259 "$(input 0 buffer 259 '"sampler": {"filter": "mipmap"}')" "$(input 1 keyboard 1)")" \
        "$(pass image '' 0 "$(input 0 buffer 260)" "$(input 3 music 1 '"sampler": {"vflip": "false"}')")" \
        "$(pass buffer '' 257 "$(input 2 texture 1 '"src": "/media/texture.png"')")" >a.json
    canyon-render a.json --size 4x4 --channel a1=none --channel C3=texture.png --channel i1=none \
        --channel 3=texture.png -o a.png
    grep -aq b93a4f18a321e0eb8c26fbb5131c1e65bcc227ef44bc81a710c2208e521df7a1 a.png
    grep -aq 'a.json --channel 3=texture.png --channel I1=none --channel C3=texture.png --channel A1=none --t 0' a.png
}
