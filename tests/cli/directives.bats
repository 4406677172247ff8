#!/usr/bin/env bats
# Directives as people really type them: read if unambiguous, refused if nearly right, and otherwise comments.

load helpers

NO_BREAK_SPACE=$'\xc2\xa0'

# written LINE...: writes a.glsl, a shader that starts with the lines.
written() {
    shader body.glsl 'colour = vec4(0, 1, 0, 1);'
    printf '%s\n' "$@" | cat - body.glsl >a.glsl
}

# means CLEAN LINE...: each line declares just what CLEAN does.
means() {
    local line expected
    written "$1" && expected=$(canyon-render --list a.glsl)
    for line in "${@:2}"; do
        written "$line"
        same "$line: $(canyon-render --list a.glsl 2>&1)" "$line: $expected"
    done
}

# slips MESSAGE LINE...: each line is refused with its place and MESSAGE.
slips() {
    local line
    for line in "${@:2}"; do
        written '// A shader' "$line"
        echo "trying $line"
        refuses 2 "a.glsl:2: $1" --list a.glsl
    done
}

@test "a parameter that is written like GLSL, or was pasted from a web page, reaches the picture" {
    for line in '//! param float level = 0.8;' "//!${NO_BREAK_SPACE}param float level =${NO_BREAK_SPACE}0.8"; do
        shader body.glsl 'colour = vec4(level);'
        printf '%s\n' "$line" 'uniform float level;' | cat - body.glsl >a.glsl
        canyon-render a.glsl --size 4x4 -o a.png
        same "$(pixel a.png all)" "204 204 204"
    done
}

@test "a directive that can mean only one thing is read" {
    means '//! param float level = 0.8' '//! param float level = 0.8; // most' '//! param float level=0.8f' \
        '//! param float level .8' '//! Param: float level: 0.8' $'//!\xe2\x80\x8bparam\tfloat level = 0.8//  most'
    means '//! param vec3 tint = 1,-0.5,0 [-1, 1] Its colour' '//! param vec3 tint = 1 , -.5 , 0 [-1, 1]; Its colour' \
        $'//! param vec3 tint = vec3(1.0, \xe2\x88\x920.5, 0.0); [-1, 1] Its colour'
    means '//! const int steps = 9 [1, 20]' '//! const int steps = 9 [1, 20];'
    means '//! duration 4' '//! duration = 4' '//! duration=4;' '//! Duration: 4s' "//! duration${NO_BREAK_SPACE}4"
    means '//! summary A hall' '//! summary: A hall'
    means '//! view normals Directions' "//! view${NO_BREAK_SPACE}normals Directions"
    means '//! preset fast a=1 b=2,3 --samples=4 Quick' '//! preset fast: a = 1, b=2, 3 --samples 4; Quick'
}

@test "a preset's settings may have space around their signs" {
    shader body.glsl 'colour = vec4(red, rest, 1);'
    printf '%s\n' '//! param float red = 0' '//! param vec2 rest = 0' '//! preset p red=1 rest = 0.2, 0.4' |
        cat - body.glsl >a.glsl
    canyon-render a.glsl --preset p --size 4x4 -o a.png
    same "$(pixel a.png all)" "255 51 102"
}

@test "buffers and channels are read however they are spaced" {
    shader body.glsl 'colour = texelFetch(iChannel0, ivec2(0), 0);'
    shader "my${NO_BREAK_SPACE}b.glsl" 'colour = vec4(0, 1, 0, 1);'
    shader b.glsl 'colour = vec4(0, 1, 0, 1);'
    for pair in $'//! buffer A = b.glsl;\n//! channel 0 = A;' $'//! buffer a b.glsl\n//! channel0 a' \
        "//! buffer${NO_BREAK_SPACE}A \"my${NO_BREAK_SPACE}b.glsl\""$'\n//! channel 0: A nearest'; do
        echo "$pair" | cat - body.glsl >a.glsl
        canyon-render a.glsl --size 4x4 -o a.png
        same "$(pixel a.png all)" "0 255 0"
    done
}

@test "a misspelt or misplaced directive is refused by file and line" {
    slips "no directive 'parm'; did you mean 'param'?" '//! parm float level = 0.8' '//! parm float level = 0.8;'
    slips "no directive" '//! parameter float level = 0.8' '//! cosnt int n = 3' '//! duraton 4' '//! dur = 4' \
        '//! prest fast n=1' '//! bufer A body.glsl' '//! bufferA body.glsl' '//! chanel 0 A' '//! iChannel0 t.png'
    slips "put '//! param' on a line of its own" 'uniform float level; //! param float level = 0.8'
}

@test "a directive with a part missing or astray is refused by file and line" {
    slips "a parameter is written" '//! param level = 0.8' '//! param level 0.8 [0, 1]' '//! param float level' \
        '//! param float level [0, 1]' '//! param highp float level = 0.8' '//! param float my level = 1 [0, 1]'
    slips "x: a default is a plain number" '//! param float x = 1 / 3' '//! param float x = 2 * PI'
    slips "x: put commas" '//! param vec3 x = 1 0.5 0 Its colour' '//! param vec2 x = 1 2'
    slips "a preset is written" '//! preset steps=4'
    slips "'4 seconds' is not a time" '//! duration = 4 seconds'
    slips "a buffer is written" '//! buffer body.glsl' '//! buffer AB body.glsl' '//! buffer A "body.glsl'
    slips "a channel is written" '//! channel 0 E' '//! channel t.png' '//! channel 0 Buffer A'
    slips "the channels are 0 to 15" '//! channel 16 A' '//! channel iChannel0 A'
}

@test "prose, Doxygen and code after //! declare nothing" {
    means '// nothing' '//! \param t 4x4 matrix' '//! @param float t = 0 at first' '//! param float t the time' \
        '//! param t = the time' '//! params are in metres' '//! constant speed' '//! const vec2 up = vec2(0, 1);' \
        '//! duration = 2. * beat;' '//! rotation 90' '//! reset when t=0' '//! view_matrix is inverted' \
        '//! Buffer A' '//! buffer A is drawn by trail.glsl' '//! channel 0 a noise texture' '//! iChannel0: Buffer A' \
        'float t; //! duration of the flash' 'mat3 m; //! view matrix' '// //! param float off = 1' \
        '/* //! param float off = 1 */' '//!b || l1' '//!< the origin' '//! slider[0, 2, 3]' '//!' $'//! caf\xe9'
}

@test "only a name that is near is suggested" {
    run canyon-render --loop
    same "$output" "canyon-render: no option '--loop'"
    refuses 2 "did you mean '--samples'?" --smaples 4
    refuses 2 "did you mean 'camera-height'?" --set camera-heigth=1 -o f.png
    run canyon-render --set wobble=1 -o f.png
    same "$output" "canyon-render: --set: no parameter 'wobble'"
}
