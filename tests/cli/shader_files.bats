#!/usr/bin/env bats
# How shader files are found and read.
load helpers
load both_engines
load shaders

sources_hash() { grep -aoE '[0-9a-f]{64}' "$1"; }

@test "a file draws the same, with the same hash, however and wherever it was saved" {
    verdict a.glsl $'// Größe\n//! param float x = 2\n#define ONE \\\n 1.\n#include "lib/hash.glsl"' '' 'x == 2. * ONE'
    canyon-render a.glsl --size 16x8 -o clean.png
    same "$(pixel clean.png all)" "0 255 0"
    mkdir windows mac
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' a.glsl | head -c -2; } >windows/a.glsl
    tr '\n' '\r' <a.glsl >mac/a.glsl
    for folder in windows mac; do
        canyon-render "$folder/a.glsl" --size 16x8 -o other.png
        cmp clean.png other.png
    done
    echo '// more' >>a.glsl
    canyon-render a.glsl --size 16x8 -o other.png
    [[ $(sources_hash clean.png) != "$(sources_hash other.png)" ]]
}

@test "an include is found beside its includer first, and is added once" {
    mkdir -p parts/lib
    echo 'const float OWN = 1.;' >parts/lib/hash.glsl
    printf '  #  include <lib/hash.glsl> // mine\n#include "../parts/lib/hash.glsl"\n' >parts/both.glsl
    verdict a.glsl '#include "parts/both.glsl"
        #include "lib/colour.glsl"
        // #include "commented.glsl"
        /*
        #include "commented.glsl"
        */' '' 'OWN == 1. && decodeSrgb(vec3(0)) == vec3(0)'
    is_green a.glsl
}

@test "an include inside an #if counts only if that branch is taken" {
    echo 'const float ONE = 1.;' >one.glsl
    echo 'const float TWO = 2.;' >two.glsl
    verdict a.glsl '#if 0
        #include "one.glsl"
        #include "absent.glsl"
        #include unquoted.glsl
        #else
        #include "two.glsl"
        #endif
        #include "one.glsl"
        #include "two.glsl"' '' 'ONE + TWO == 3.'
    is_green a.glsl
    sed -i 's/#if 0/#if 1/' a.glsl
    run canyon-render a.glsl -o never.png
    contains "$output" 'a.glsl:3: cannot find "absent.glsl"'
    same "$status" 2
}

@test "missing, circular, deep and malformed includes are refused" {
    once
    printf '\n#include "b.glsl"\n' >a.glsl
    refuses 2 'a.glsl:2: cannot find "b.glsl"' a.glsl -o never.png
    echo '#include "./a.glsl"' >b.glsl
    refuses 2 'b.glsl:1: ./a.glsl is part of an #include cycle' a.glsl -o never.png
    echo '#include b.glsl' >b.glsl
    refuses 2 'b.glsl:1: an include is written' a.glsl -o never.png
    for i in {1..40}; do echo "#include \"$((i + 1)).glsl\"" >"$i.glsl"; done
    refuses 2 'nest over 32 deep' 1.glsl -o never.png
}

@test "what is not a shader's text is refused by name" {
    once
    mkdir folder.glsl
    mkfifo pipe.glsl
    truncate -s 5M large.glsl
    printf '\xff\xfev\0o\0' >utf16.glsl
    : >empty.glsl
    echo '#include "pipe.glsl"' >a.glsl
    refuses 2 'absent.glsl: No such file' absent.glsl -o never.png
    refuses 2 'folder.glsl: not a regular file' folder.glsl -o never.png
    refuses 2 'a.glsl:1: pipe.glsl: not a regular file' a.glsl -o never.png
    refuses 2 'large.glsl: over the limit of 4 MiB' large.glsl -o never.png
    refuses 2 'save it as UTF-8' utf16.glsl -o never.png
    refuses 2 'empty.glsl: the file is empty' empty.glsl -o never.png
}

@test "the manual's examples run as they are written" {
    once
    # A block of GLSL that starts with a file's name is that file; the commands follow.
    awk '/^```/ { file = "" } file { print > file } after_fence && /^\/\/ [a-z]+\.glsl$/ { file = $2 }
         { after_fence = /^```glsl/ }' "$ROOT/docs/shaders.md"
    ln -s "$ROOT/shaders" shaders
    ffmpeg -nostdin -v error -f lavfi -i testsrc2=32x18:d=0.3 -f lavfi -i sine=d=0.3 clip.mp4 song.flac -frames:v 1 lettering.png
    grep -E '^(canyon-render|cp) ' "$ROOT/docs/shaders.md" | sed -E '/ -o /s/ -o / --size 32x18 -o /; /\.m(p4|ov)/s/ -o / --to 0.2 -o /' >commands
    holds "$(wc -l <commands) >= 5"
    bash -e commands
    holds "$(pixel comet.png all | wc -l) > 20"
}

@test "an array's element and a uniform with a like name are set apart" {
    verdict a.glsl 'uniform float w[2]; uniform float w_0;' '' 'w[0] == 1. && w_0 == 2. && w[1] == 3.'
    is_green a.glsl --set w-0=1 --set w_0=2 --set w_1=3
}
