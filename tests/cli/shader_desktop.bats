#!/usr/bin/env bats
# Desktop GLSL, and what a compiler's options do: -D and -I.

load helpers
load shaders
load both_engines

# desktop VERSION CODE_BEFORE BODY CONDITION: writes a.frag, which is green where CONDITION holds after BODY.
desktop() {
    printf '#version %s\n%s\nout vec4 colour;\nvoid main() {\n%s\ncolour = vec4(0, %s, 0, 1);\n}\n' "$@" >a.frag
}

@test "a desktop shader is told what it is" {
    desktop "330 core" $'#if defined(GL_core_profile) && !defined(GL_ES)\nconst int version = __VERSION__;\n#endif' '' 'version == 330'
    is_green a.frag
    desktop "300 es" $'#ifdef GL_ES\nfloat fma(float a, float b, float c) { return 7.0; }\n#endif' '' 'fma(1, 1, 1) == 7.0'
    is_green a.frag
}

@test "GLSL 1.20 has its fixed-function inputs and several outputs" {
    cat >a.frag <<'END'
#version 120
uniform vec2 resolution;
void main() {
    gl_FragData[0] = gl_Color * vec4(0, distance(gl_TexCoord[0].st, gl_FragCoord.xy / resolution) < 1e-5, 0, 1);
    gl_FragData[1] = vec4(1, 0, 0, 1);
}
END
    is_green a.frag
}

@test "the output at location 0 is drawn, and gl_FragCoord may count from the top" {
    desktop 450 'layout(location = 1) out vec4 other; layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
        noperspective in vec2 uv;' 'other = vec4(1); float sample = 7.5 - 8.0 * uv.y;' 'abs(gl_FragCoord.y - sample) < 1e-4'
    is_green a.frag
}

@test "blocks are fed and set by their members' names" {
    desktop 420 'layout(std140, binding = 0) uniform Frame { float uTime; float gain; } frame;
        in Vertex { vec4 texCoord; vec3 color; } v;' '' \
        'frame.uTime == 0.5 && frame.gain == 2 && v.texCoord.x == gl_FragCoord.x / 16 && v.color == vec3(1)'
    is_green a.frag --set frame-gain=2
}

@test "an initial value is the parameter's default" {
    desktop 430 'struct Light { vec2 at; int kind; };
        uniform float gain = 1.0 / 10; uniform mat2 turn = mat2(2); uniform Light lights[2] = {{{1, 2}, 3}, Light(vec2(4), 5)};
        uniform float rare = length(vec2(3, 4));' '' \
        'gain == 0.1 && turn[1] == vec2(0, 2) && lights[0].at.y == 2 && lights[1].kind == 5 && rare == 5'
    is_green a.frag
    same "$(colours a.frag --set lights-1-kind=6)" "0 0 0"
    [[ $(canyon-render --list a.frag) =~ gain.*0\.1[^0-9] ]]
}

@test "the functions of desktop GLSL" {
    desktop 450 'uniform int n = 0x5c; uniform float x = 0.5;' 'int grid[2][3]; grid[1][n] = 4; uint u = uint(n);' \
        'fma(x, 4, 1) == 3 && ldexp(x, 4) == 8 && bitCount(-n) == 27 && findLSB(n) == 2 && findMSB(u) == 6 && findMSB(-n) == 6
        && findLSB(n - n) == -1 && bitfieldReverse(u) == 0x3a000000u && bitfieldExtract(n, 2, 3) == -1
        && bitfieldExtract(u, 3, 4) == 11u && bitfieldInsert(n, 2, 2, 3) == 0x48 && bitfieldInsert(n, 9, 0, 32) == 9
        && packUnorm4x8(vec4(2 * x, 0, 0, 1)) == 0xff0000ffu && unpackSnorm4x8(packSnorm4x8(vec4(-2 * x))) == vec4(-1)
        && unpackUnorm4x8(u << 8).y > 0.36 && dFdxFine(gl_FragCoord.x) == 1 && grid[1][2] + grid[0][0] == 4'
    is_green a.frag
}

@test "functions with two results" {
    desktop 400 'uniform uvec2 big = uvec2(0xfffffff1u, 3); uniform float x = -12;' \
        'uvec2 carry, borrow, high, low; int power, signedHigh, signedLow; umulExtended(big, big, high, low);
        imulExtended(int(big.x), 0x40000000, signedHigh, signedLow);
        uvec2 sum = uaddCarry(big, uvec2(16), carry), rest = usubBorrow(big, uvec2(4), borrow); float part = frexp(x, power);' \
        'high == uvec2(0xffffffe2u, 0) && low == uvec2(225, 9) && signedHigh == -4 && signedLow == 0x40000000 && sum == uvec2(1, 19)
        && carry == uvec2(1, 0) && rest.y == ~0u && borrow == uvec2(0, 1) && part == -0.75 && power == 4'
    is_green a.frag
}

@test "a gather gives four texels, counter-clockwise from the top left" {
    shader ramp.glsl 'colour = vec4(floor(pixel) / 255.0, 0, 1);'
    canyon-render ramp.glsl --size 4x4 -o ramp.png
    desktop 400 'uniform sampler2D ramp;' '' 'round(255 * textureGather(ramp, vec2(0.5))) == vec4(1, 2, 2, 1)
        && round(255 * textureGather(ramp, vec2(0.5), 1)) == vec4(2, 2, 1, 1)
        && round(255 * textureGatherOffset(ramp, vec2(0.5), ivec2(2, 0))) == vec4(3, 0, 0, 3)'
    is_green a.frag --channel ramp=ramp.png
}

@test "doubles are doubles" {
    desktop 400 'uniform float one = 1;' 'double sum = double(one) + 1e-12lf;' 'sum > 1.0lf'
    RENDERER=llvmpipe is_green a.frag
}

@test "samplers go by their bindings and names, and may be lines or rectangles" {
    shader ramp.glsl 'colour = vec4(floor(pixel) / 255.0, 0, 1);'
    canyon-render ramp.glsl --size 4x1 -o ramp.png
    desktop 420 'layout(binding = 5) uniform sampler1D line; uniform sampler2DRect sheet;' '' \
        'round(255 * vec3(texture(line, 0.625).r, texelFetch(line, 3, 0).r, texture(sheet, vec2(1.5, 0.5)).r)) == vec3(2, 3, 1)
        && textureSize(line, 0) == 4 && textureSize(sheet) == ivec2(4, 1)'
    is_green a.frag --channel 5=ramp.png --channel sheet=ramp.png,nearest
    refuses 2 "--channel: no sampler 'shete'" a.frag --channel shete=ramp.png -o never.png
    refuses 2 "sheet is read but holds nothing" a.frag --channel line=ramp.png -o never.png
}

@test "a pass reads sixteen textures, and no more" {
    shader dim.glsl 'colour = vec4(1.0 / 255.0);'
    canyon-render dim.glsl --size 1x1 -o dim.png
    local channels=("--channel=t"{0..15}"=dim.png")
    desktop 330 "$(echo 'uniform sampler2D t'{0..16}';')" "float sum = $(echo 'texture(t'{0..15}', vec2(0)).r +') 0;" 'round(255 * sum) == 16'
    is_green a.frag "${channels[@]}"
    sed -i 's/ + 0;/ + texture(t16, vec2(0)).r;/' a.frag
    run canyon-render a.frag "${channels[@]}" --channel t16=dim.png -o never.png
    contains "$output" "t16: a pass can read 16 textures"
    same "$status" 2
}

@test "what is read and has no value is remarked on" {
    once
    desktop 330 'uniform vec2 centre; uniform float unread, given = 1, uTime; in vec3 normal, spare;' '' 'centre.x + normal.x + given + uTime'
    run canyon-render a.frag --size 16x8 -o a.png
    contains "${lines[0]}" "the uniform centre is read but has no value, so it is as with --set centre=0,0"
    contains "${lines[1]}" "the input normal reads as zero"
    same "${#lines[@]}" 2
    run canyon-render a.frag --size 16x8 --set centre=0,0 -o a.png
    same "${#lines[@]}" 1
}

@test "-D defines macros, and is part of the job" {
    verdict a.glsl '' '' 'ON == 1 && TWICE(LEVEL) == 6'
    is_green a.glsl -D ON -DLEVEL=3 --define 'TWICE(x)=(2 * x)'
    grep -qa -- "--define ON --define LEVEL=3" out.png
    refuses 2 "--define: '1x' is not NAME or NAME=VALUE" a.glsl -D 1x -o never.png
    refuses 2 "on one line" a.glsl -D $'A=1\n#error' -o never.png
}

@test "-I adds folders, after the file's own, for #include and #pragma include" {
    mkdir first second
    echo 'const int a = 1;' >a.h
    echo 'const int a = 2;' >first/a.h
    echo 'const int b = 3;' >first/b.h
    echo 'const int b = 4;' >second/b.h
    echo 'const int c = 5;' >second/c.h
    verdict a.glsl $'#include "a.h"\n#include <b.h>\n#pragma include "c.h"' '' 'a * b * c == 15'
    is_green a.glsl -I first -Isecond
    refuses 2 "-I DIR adds a folder" a.glsl -I first -o never.png
    refuses 2 "--include: there is no folder third" a.glsl -I third -o never.png
}

@test "an export reaches into an include folder, and not out of it" {
    once
    mkdir -p site library
    echo 'colour = vec4(0, 1, 0, 1);' | tee library/in.h >out.h
    passes "$(pass image '\n#include \"in.h\"\n')" >site/in.json
    passes "$(pass image '\n#include \"../out.h\"\n')" >site/out.json
    is_green site/in.json -I library
    refuses 2 'cannot find "../out.h"' site/out.json -I library -o never.png
}

@test "a golden keeps its macros and folders" {
    once
    mkdir library more golden
    echo 'float level() { return LEVEL; }' >library/level.h
    touch more/empty.h
    verdict a.glsl $'#include "level.h"\n#include "empty.h"' '' 'level() == 0.5'
    canyon-render --check golden --add a -- a.glsl --size 16x8 -D LEVEL=0.5 -Ilibrary -I more
    (cd more && canyon-render --check ../golden)
    echo 'float level() { return 0.0; }' >library/level.h
    run canyon-render --check golden
    same "$status" 1
}

@test "what is no fragment shader is refused by name" {
    once
    echo 'attribute vec4 p; void main() { gl_Position = p; }' >a.vert
    refuses 2 "this is a vertex shader" a.vert -o never.png
    echo 'vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }' >fade.glsl
    refuses 2 "a GL Transitions transition" fade.glsl -o never.png
    desktop 430 'layout(std430) buffer Points { float x[]; };' '' true
    rejects "a.frag:2: 'buffer': storage buffers" 'layout(std430) buffer Points { float x[]; };' a.frag
    desktop 330 '#pragma glslify: noise = require(glsl-noise)' '' true
    rejects "a.frag:2: glslify's modules are not read" '#pragma glslify: noise = require(glsl-noise)' a.frag
}
