#!/usr/bin/env bats
load helpers

# same_picture A B: at least 50 dB, with at most 0.05% of pixels off by more than 8.
same_picture() {
    local decibels off
    read -r decibels _ off < <(pixel "$1" "$2")
    holds "$decibels >= 50 && $off <= 0.05"
}

# matches_reference SIZE TIME [NAME=VALUE]...: on both engines.
matches_reference() {
    local size=$1 time=$2 setting device options=()
    for setting in "${@:3}"; do options+=(--set "$setting"); done
    (cd "$ROOT/tests/reference" && reference png "${size%x*}" "${size#*x}" "$time" 1 "${@:3}") >plain.png
    for device in software native; do
        canyon-render --size "$size" --t "$time" --set fighter=0 "${options[@]}" --device $device -o $device.png
        same_picture plain.png $device.png
    done
}

@test "the engines draw the same fighter, whether it is near, far, half out of view or blurred" {
    for job in "--t 7" "--t 3 --set lag=2 --set focal=4" "--t 11.5 --set camera-back=1 --set camera-height=1" \
        "--t 19 --samples 4 --shutter 360" "--t 9 --set camera-orbit=140 --set sun-azimuth=200 --set sun-elevation=20"; do
        read -ra words <<<"$job"
        for device in software native; do canyon-render --size 480x270 "${words[@]}" --device $device -o $device.png; done
        grep -qa 'canyon-render native with llvmpipe' native.png
        same_picture software.png native.png
    done
}

@test "without the fighter, the native canyon is the same bytes with any instruction set" {
    for cpu in avx512 avx2 sse4; do
        CANYON_RENDER_CPU=$cpu canyon-render --size 160x90 --t 11.5 --set fighter=0 --device native -o $cpu.png
        cmp avx512.png $cpu.png
    done
}

@test "the tuned canyon is the plain one, into the sun and along a shaft's edge" {
    matches_reference 640x360 11.5
    matches_reference 640x360 19 glare=1 bloom=0.5 fringe=1
}

@test "it holds before the start, minutes in, and at odd shapes" {
    matches_reference 333x517 -3.7
    matches_reference 901x131 600.3
}

@test "it holds where rays leave the map, and from above the rim" {
    matches_reference 480x270 0 focal=0.2 camera-height=12
    matches_reference 480x270 3 camera-height=120 camera-back=150
}

@test "every parameter does what it does in the plain canyon" {
    matches_reference 480x270 5 speed=70 lag=0.6 bank=2 camera-height=1 camera-back=20 focal=0.8 sun=5 dust=1.2 \
        glare=0.5 haze=3 steps=60 bisections=7 scale=0.85 exposure=0.7 bloom=1.5 fringe=4 vignette=0.8
}

# matches_turned_reference TIME ORBIT PITCH ELEVATION AZIMUTH [NAME=VALUE]...
# The plain canyon has one camera and one sun, so a copy of its shader is given these.
matches_turned_reference() {
    local setting device options=(--set camera-orbit="$2" --set camera-pitch="$3" --set sun-elevation="$4" --set sun-azimuth="$5")
    for setting in "${@:6}"; do options+=(--set "$setting"); done
    cp "$ROOT"/tests/reference/*.{glsl,frag,comp} .
    cat >turned.glsl <<END
const float O = radians($2), P = radians($3), E = radians($4), A = radians($5), Z = 45.0 * $1;
const mat3 ORBIT = mat3(cos(O), 0, -sin(O), 0, 1, 0, sin(O), 0, cos(O));
const vec3 SHIP = vec3(40.0 * sin(0.006 * Z) + 18.0 * sin(0.017 * Z + 1.0), 0, Z);
vec3 turnedEye = SHIP + ORBIT * (eye - SHIP), turnedRight = ORBIT * right;
vec3 turnedForward = ORBIT * (cos(P) * forward + sin(P) * up), turnedUp = cross(turnedRight, turnedForward);
#define eye turnedEye
#define forward turnedForward
#define right turnedRight
#define up turnedUp
END
    sed -i -e '/^uniform vec3 eye/r turned.glsl' \
        -e 's/TO_SUN = .*/TO_SUN = vec3(-sin(A) * cos(E), sin(E), cos(A) * cos(E));/' terrain.frag
    reference png 640 360 "$1" 1 "${@:6}" >plain.png
    for device in software native; do
        canyon-render --size 640x360 --t "$1" --set fighter=0 "${options[@]}" --device $device -o $device.png
        same_picture plain.png $device.png
    done
}

@test "every cache holds with the sun behind, beside, overhead and on the horizon" {
    matches_turned_reference 7 0 0 25 180
    matches_turned_reference 2 0 0 35 -90
    matches_turned_reference 14 0 0 90 0
    matches_turned_reference 11.5 0 0 0 30
}

@test "every cache holds with the camera looking back, sideways, up and down" {
    matches_turned_reference 6.6 180 0 15 170
    matches_turned_reference 11.5 180 10 10 30
    matches_turned_reference 9 90 0 30 -60 lag=0 camera-back=2
    matches_turned_reference 19 0 80 50 10
    matches_turned_reference 4 0 -90 40 0
}

@test "the camera stays out of the rock, so no frame is flat" {
    for job in "camera-back=200" "camera-orbit=90 camera-back=60" "camera-height=-5 camera-back=200 camera-orbit=-150" \
        "speed=500 bank=5 camera-height=70"; do
        local options=()
        for setting in $job; do options+=(--set "$setting"); done
        canyon-render --size 32x18 --fps 2 --view depth --set scale=1 "${options[@]}" -o %d.png
        for frame in {0..46}; do holds "$(pixel "$frame.png" all | wc -l) > 8"; done
    done
}

@test "a still is the same bytes as that frame of a sequence that crossed maps, on any number of threads" {
    for device in software native; do
        local job=(--size 160x90 --preset demo --fps 2 --device "$device")
        canyon-render "${job[@]}" --from 8 --to 12 -o f_%04d.png
        for threads in 1 3; do
            LP_NUM_THREADS=$threads canyon-render "${job[@]}" --t 11.5 -o still.png
            cmp still.png f_0023.png
        done
    done
}

@test "the sand is still smooth eleven days into the flight" {
    canyon-render --size 160x90 --view normals --set scale=1 --t 999990 -o f.png
    for x in 70 75 80 85 90; do near "$(pixel f.png $x 88)" "128 255 128" 5; done
}

@test "a wall between the camera and the fighter hides it" {
    for fighter in 0 1; do
        canyon-render --size 160x90 --t 7 --set lag=2 --set focal=4 --set fighter=$fighter -o "seen$fighter.png"
        canyon-render --size 160x90 --t 9.9 --set lag=2 --set camera-back=90 --set focal=8 --set fighter=$fighter -o "hidden$fighter.png"
    done
    same "$(pixel hidden0.png hidden1.png)" "999.00 0 0.0000"
    holds "$(pixel seen0.png seen1.png | cut -d' ' -f2) > 100"
}

@test "the smallest pictures render" {
    for size in 1x1 2x3 1x200 200x1; do
        canyon-render --size $size --t 7 -o f.png
        same "$(pixel f.png)" $size
        holds "$(pixel f.png 0 0 | cut -d' ' -f1) > 10"
    done
}

@test "the dust's grain averages away with samples" {
    for samples in 1 4 32; do
        canyon-render --size 160x90 --t 19 --view dust --set scale=1 --samples $samples -o $samples.png
    done
    holds "$(pixel 4.png 32.png | cut -d' ' -f1) > $(pixel 1.png 32.png | cut -d' ' -f1) + 6"
}

@test "the engines draw the same film, in the canyon and above it" {
    for job in "--t 2" "--t 11.5" "--t 5.3 --preset tour" "--t 9.5 --preset tour"; do
        read -ra words <<<"$job"
        for device in software native; do
            canyon-render --size 320x180 --preset film --samples 2 "${words[@]}" --device $device -o $device.png
        done
        same_picture software.png native.png
    done
}

@test "with the veil, thick dust hides the fighter as it does the sand" {
    local job=(--size 160x90 --t 11.5 --set dust=5 --set haze=10 --set bloom=0)
    for veil in 0 1; do canyon-render "${job[@]}" --set veil=$veil -o $veil.png; done
    canyon-render "${job[@]}" --set fighter=0 -o none.png
    holds "$(pixel 1.png none.png | cut -d' ' -f1) > $(pixel 0.png none.png | cut -d' ' -f1) + 6"
}

@test "the tour ends with the camera and the sun that it began with" {
    for time in 0 23; do
        canyon-render --size 160x90 --t $time --preset tour -o tour.png
        canyon-render --size 160x90 --t $time --set blue=1 -o plain.png
        same_picture tour.png plain.png
    done
}
