#!/usr/bin/env bats
load helpers
load video

start_watch() {
    canyon-render --watch "$@" >log 2>&1 3>&- &
    watcher=$!
}

teardown() { [[ -z ${watcher-} ]] || kill "$watcher" 2>/dev/null || true; }

shows_red() { [[ $(pixel out.png all 2>/dev/null) == "$1 0 0" ]]; }
has_logged() { grep -q "$1" log; }

# red FILE LEVEL
red() { echo "const float RED = $2. / 255.;" >"$1"; }

@test "each way of saving renders again, and no error or endless loop ends the watch" {
    mkdir lib
    shader a.glsl 'colour = vec4(RED, 0, 0, 1);'
    sed -i '1i #include "lib/red.glsl"' a.glsl
    start_watch a.glsl --size 4x4 -o out.png
    await has_logged 'cannot find "lib/red.glsl"'
    red lib/red.glsl 1
    await shows_red 1
    red lib/new 2
    mv lib/new lib/red.glsl
    await shows_red 2
    echo 'oops' >lib/red.glsl
    await has_logged 'oops'
    shows_red 2

    shader a.glsl 'colour = vec4(0); while (iTime < 1.) colour += sin(colour + 1.);'
    sleep 0.5
    convert -size 1x1 'xc:rgb(3,0,0)' t.png
    printf '//! channel 0 t.png\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }\n' >a.glsl
    await shows_red 3
    convert -size 1x1 'xc:rgb(4,0,0)' t.png
    await shows_red 4
    kill "$watcher"
    wait "$watcher" || same $? 143
    same "$(files)" "a.glsl lib lib/red.glsl log out.png t.png"
}

@test "a check is run again when a shader or the manifest is saved" {
    shader a.glsl 'colour = vec4(1);'
    canyon-render --check golden --add first -- a.glsl --size 4x4
    start_watch --check golden
    await has_logged 'done in'
    shader a.glsl 'colour = vec4(0);'
    await has_logged 'failed in'
    echo 'second ../a.glsl' >>golden/manifest.txt
    await has_logged second
}

@test "it is refused where a second run would be wrong" {
    refuses 2 "--watch: does not go with" primer --watch --resume -o a.mp4
}
