#!/usr/bin/env bats
# --set NAME@TIME=VALUE.
load helpers
load both_engines

# shows TYPE EXPRESSION: a.glsl, whose parameter is x. EXPRESSION is its colour, in levels from 0 to 255.
shows() {
    shader a.glsl "colour = vec4(vec3($2) / 255., 1);"
    echo "//! param $1 x = 0" >>a.glsl
}

# levels "TIME..." ARGUMENT...: the red of a.glsl at each time.
levels() {
    local time
    for time in $1; do
        canyon-render a.glsl --size 2x2 --t "$time" "${@:2}" -o f.png && pixel f.png 0 0 | cut -d' ' -f1
    done | xargs
}

@test "values hold outside the keys and move in straight lines between, in any order and any form of time" {
    shows float x
    same "$(levels '-5 1 1.5 2 3 4 99' --set x@0:04=20 --set x@1s=100 --set x@120f=200 --fps 60)" \
        "100 100 150 200 110 20 20"
    same "$(levels '0 0.24 9' --set x@-1b=0 --set x@1b=200)" "100 150 200"
    same "$(levels '0 9' --set x@3=77)" "77 77"
}

@test "smooth keys ease, round their corners and never overshoot" {
    shows float x
    same "$(levels '1 2 3' --set x@0=0:smooth --set x@4=128:smooth)" "20 64 108"
    same "$(levels '1 2 3' --set x@0=0 --set x@4=128:SMOOTH)" "38 80 114"
    # The chords' slopes are 60 and 20, so the curve's is 30 at the middle key.
    same "$(levels '2 3 5' --set x@0=0:smooth --set x@2=120:smooth --set x@6=200:smooth)" "120 149 193"
    same "$(levels '1.1 2 2.9' --set x@0=0:smooth --set x@1=200:smooth --set x@3=200:smooth --set x@4=0)" \
        "200 200 200"
}

@test "vectors and iMouse move, whole numbers are rounded, and a bool switches at its key" {
    shows vec3 x
    canyon-render a.glsl --size 2x2 --t 1 --set x@0=0,200,60 --set x@4=100 -o f.png
    same "$(pixel f.png 0 0)" "25 175 70"
    shows int 'float(10 * x)'
    same "$(levels '0.4 0.6 2.7' --set x@0=0 --set x@3=3)" "0 10 30"
    shows bool 'x ? 9. : 1.'
    same "$(levels '0 9f 10f' --set x@0=false --set x@10f=true)" "1 1 9"
    shows float iMouse.y
    same "$(levels 1 --set iMouse@0=0,0,0,0 --set iMouse@2=0,100,0,0)" 50
}

@test "presets and manifests hold keys, and the user's value or keys replace a preset's" {
    shows float x
    printf '%s\n' '//! preset rise x@0 = 0:smooth  Up' '//! preset rise += x@4=float(128):smooth @6=0' >>a.glsl
    same "$(levels '1 2 6' --preset rise)" "20 64 0"
    same "$(levels 1 --preset rise --set x=7)" 7
    same "$(levels 3 --preset rise --set x@1=10 --set x@2=30)" 30
    once
    mkdir golden
    canyon-render --check golden --add keyed -- a.glsl --size 2x2 --t 1 --set x@0=0 --set x@2=80:smooth
    same "$(pixel golden/keyed.png 0 0)" "50 50 50"
    canyon-render --check golden
}

@test "motion blur follows the keys" {
    shader a.glsl 'colour = vec4(step(abs(pixel.x - x), 2.));'
    echo '//! param float x = 0' >>a.glsl
    shader timed.glsl 'colour = vec4(step(abs(pixel.x - 480. * iTime), 2.));'
    canyon-render a.glsl --size 48x2 --t 1f --shutter 360 --set x@0=0 --set x@1=480 -o keyed.png
    canyon-render timed.glsl --size 48x2 --t 1f --shutter 360 -o timed.png
    same "$(pixel keyed.png timed.png)" "999.00 0 0.0000"
    same "$(pixel keyed.png 24 0)" "137 137 137"
}

@test "a still is the same bytes as the video's frame, with feedback and in the canyon" {
    shader a.glsl 'colour = texture(iChannel0, vec2(0.5));'
    shader A.glsl 'colour = texture(iChannel0, vec2(0.5)) + x / 255.;'
    printf '//! param float x = 0\n//! channel 0 A\n' | tee -a A.glsl >>a.glsl
    echo '//! buffer A A.glsl' >>a.glsl
    same "$(levels 4f --set x@0=0 --set x@4f=40)" 100

    local job=(--size 64x36 --fps 1 --shutter 90 --samples 2)
    for key in speed@{0=0,3=200:smooth} fighter@{0=0,1=1} bloom@{0=0,2=1} camera-orbit@{0=0,3=270} sun-azimuth@{0=0,3=270}; do
        job+=(--set "$key")
    done
    canyon-render "${job[@]}" --to 3 -o f_%d.png
    for frame in 0 2; do
        canyon-render "${job[@]}" --t $frame -o still.png
        cmp still.png f_$frame.png
    done
}

@test "the canyon's speed adds up to a distance" {
    canyon-render --size 64x36 --t 4 --view depth --set lag=0 --set bank=0 --set speed@0=0:smooth \
        --set speed@2=60:smooth -o keyed.png
    canyon-render --size 64x36 --t 4 --view depth --set lag=0 --set bank=0 -o steady.png
    same "$(pixel keyed.png steady.png)" "999.00 0 0.0000"
}

@test "keys are part of a job's identity, however they are written" {
    once
    shows float x
    local job=(a.glsl --size 2x2 --resume -o %d.png)
    canyon-render "${job[@]}" --to 2f --set x@1=5:smooth --set x@10f=0
    grep -qa -- '--set x@1/3=0 --set x@1=5:smooth' 0.png
    run canyon-render "${job[@]}" --to 3f --set x@1/3=0.0 --set x@30f=5:smooth
    contains "$output" "2 of 3 frames are already there"
    refuses 2 "other settings" "${job[@]}" --to 4f --set x@1=5 --set x@10f=0
}

@test "what cannot be animated, and keys that make no sense, are refused" {
    once
    refuses 2 "steps cannot have keys: it is a const" --set steps@1=5 -o f.png
    refuses 2 "scale cannot have keys" --set scale@1=0.5 -o f.png
    refuses 2 "sun has two keys at one time: @1=2 and @1=3" --set sun@1=2 --set sun@30f=3 -o f.png
    refuses 2 "sun has both keys and the plain value 2" --set sun=2 --set sun@1=3 -o f.png
    refuses 2 "sun has both keys and the plain value 2" --set sun@1=3 --set sun=2 -o f.png
    refuses 2 "sun@1: a key is written NAME@TIME=VALUE or" --set sun@1=2:ease -o f.png
    refuses 2 "sun@soon: 'soon'" --set sun@soon=2 -o f.png
    refuses 2 "sun@: " --set sun@=2 -o f.png
    refuses 2 "sun@1: '99'" --set sun@1=99 -o f.png
    refuses 2 "did you mean 'sun'" --set sunn@1=2 -o f.png
    shows float x
    echo '//! preset rise += x@1=2' >>a.glsl
    refuses 2 "preset" a.glsl -o f.png
}
