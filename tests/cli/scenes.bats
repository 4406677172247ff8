#!/usr/bin/env bats
# The cathedral and the primer: what must be true of their pictures, whatever they look like.
load helpers

# draw NAME ARGUMENT...: a small picture, as NAME.png.
draw() { canyon-render "${@:2}" --size 160x90 -o "$1.png"; }

decibels() { pixel "$1.png" "$2.png" | cut -d' ' -f1; }
largest_difference() { pixel "$1.png" "$2.png" | cut -d' ' -f2; }
percent_changed() { pixel "$1.png" "$2.png" | cut -d' ' -f3; }

# all_differ PERCENT "SCENE OPTION..." OPTION...: each two of the last options change that much of the picture.
all_differ() {
    local scene first second options=("${@:3}")
    read -ra scene <<<"$2"
    for first in "${!options[@]}"; do
        draw "$first" "${scene[@]}" "${options[first]}"
        for ((second = 0; second < first; second++)); do
            echo "${options[first]} against ${options[second]}"
            holds "$(percent_changed "$first" "$second") >= $1"
        done
    done
}

# reach FILE X Y DX DY: how many pixels, from (X, Y) in that direction, differ from the picture's corner.
reach() {
    local backdrop inside=0 outside=$(($4 ? $2 : $3)) middle
    backdrop=$(pixel "$1" 0 0)
    while ((outside - inside > 1)); do
        middle=$(((inside + outside) / 2))
        if [[ $(pixel "$1" $(($2 + $4 * middle)) $(($3 + $5 * middle))) == "$backdrop" ]]; then
            outside=$middle
        else
            inside=$middle
        fi
    done
    echo "$outside"
}

@test "the pulse lights surfaces and moves none" {
    for pulse in 0 4; do
        draw "lit-$pulse" cathedral --t 2 --set pulse=$pulse
        draw "normals-$pulse" cathedral --t 2 --set pulse=$pulse --view normals
    done
    holds "$(percent_changed lit-0 lit-4) > 2"
    same "$(largest_difference normals-0 normals-4)" 0
}

@test "no ray of the default camera starts inside a solid" {
    local inside="255 0 0"
    draw buried cathedral --view bands --set shift=3.8,0,-0.6
    contains "$(pixel buried.png all)" "$inside"
    for time in $(seq 0 0.5 15.5); do
        draw free cathedral --view bands --t "$time"
        same "$(pixel free.png all | grep -cx "$inside")" 0
    done
}

@test "a sphere is round at any aspect ratio" {
    local x y across
    for size in 201x201 601x101 161x301; do
        canyon-render cathedral --set stage=4 --size $size -o sphere.png
        x=$((${size%x*} / 2)) y=$((${size#*x} / 2))
        across=$(reach sphere.png $x $y 1 0)
        holds "$across > 0.3 * $y && $across < 0.6 * $y"
        near "$(reach sphere.png $x $y -1 0) $(reach sphere.png $x $y 0 1) $(reach sphere.png $x $y 0 -1)" \
            "$across $across $across" 1
    done
}

@test "both scenes move, and loop without a jump" {
    local scene duration
    for loop in cathedral:16 primer:8; do
        scene=${loop%:*} duration=${loop#*:}
        draw start "$scene" --t 0
        draw later "$scene" --t 2.5
        draw end "$scene" --t "$((duration - 1)).9999"
        holds "$(percent_changed start later) > 10"
        holds "$(percent_changed start end) < 0.1"
    done
}

@test "skipping the empty nave saves steps and changes only stray pixels on edges" {
    for time in 0 4 10; do
        draw skipped cathedral --t $time
        draw marched cathedral --t $time --set skip=false
        holds "$(decibels skipped marched) > 38 && $(percent_changed skipped marched) < 0.6"
    done
    draw skipped cathedral --view steps
    draw marched cathedral --view steps --set skip=false
    holds "$(percent_changed skipped marched) > 50"
    holds "$(pixel skipped.png 80 80 | tr ' ' +) < $(pixel marched.png 80 80 | tr ' ' +)"
}

@test "the default budget of steps is enough" {
    draw default cathedral --t 4
    draw lavish cathedral --t 4 --set steps=512
    holds "$(percent_changed default lavish) < 0.05"
}

@test "each tier has its budgets, and the default has the highest" {
    local name steps shadow taps reflections
    for tier in "high 96 24 5 true" "balanced 72 14 4 true" "saver 48 0 0 false"; do
        read -r name steps shadow taps reflections <<<"$tier"
        draw "$name" cathedral --preset "$name"
        draw spelt cathedral --set "steps=$steps" --set "shadow-steps=$shadow" --set "occlusion-taps=$taps" \
            --set "reflections=$reflections"
        same "$(largest_difference "$name" spelt)" 0
    done
    draw default cathedral
    same "$(largest_difference default high)" 0
    holds "$(largest_difference high balanced) > 0 && $(percent_changed high saver) > 10"
}

@test "each tier caps the pixels and scales up, and the default does not" {
    large() { canyon-render cathedral --set stage=2 --size 1600x900 "${@:2}" -o "$1.png"; }
    large default
    large uncapped --max-pixels $((1600 * 900))
    same "$(largest_difference default uncapped)" 0
    for tier in high:1350000 balanced:720000 saver:360000; do
        large tier --preset "${tier%:*}"
        large capped --max-pixels "${tier#*:}"
        same "$(pixel tier.png)" 1600x900
        same "$(largest_difference tier capped)" 0
        holds "$(largest_difference tier default) > 8"
    done
}

@test "the cathedral's stages and views all differ" {
    all_differ 30 cathedral --set=stage={1..8} --view={steps,normals,bands}
}

@test "each deliberate failure spoils the cathedral in its own way" {
    all_differ 5 cathedral --set={stage=8,steps=5,epsilon=0.25,safety=2.5,cell-offset=-2,shadow-bias=0} \
        --set=shift=3.8,0,-0.6
}

@test "the cathedral's camera turns and its fog thickens, within limits" {
    all_differ 10 cathedral --set={stage=8,yaw=50,yaw=-50,pitch=35,pitch=-25,fog=0,fog=4}
    refuses 2 "-25 to 35" cathedral --set pitch=90 -o tumbled.png
    refuses 2 "1 to 8" cathedral --set stage=9 -o unbuilt.png
}

@test "the primer's views all differ" {
    all_differ 3 primer --t=0 --view={normals,sun,sky,bounce,shadow,occlusion}
}

@test "the primer's terms have their known values on open ground" {
    for term in "normals:128 255 128" "sky:255 255 255" "bounce:0 0 0" "shadow:255 255 255" \
        "occlusion:255 255 255"; do
        draw term primer --view "${term%:*}"
        near "$(pixel term.png 150 85)" "${term#*:}" 1
    done
}

@test "a lone copy of the primer draws the same picture" {
    cp "$ROOT/shaders/primer/primer.glsl" mine.glsl
    draw copy mine.glsl --t 0.3
    draw original primer --t 0.3
    same "$(largest_difference copy original)" 0
}

@test "each file of the library can be included alone" {
    for file in "$ROOT"/shaders/lib/*.glsl; do
        shader alone.glsl 'colour = vec4(1.0);'
        printf '#include "lib/%s"\nfloat distanceToScene(vec3 p) { return p.y; }\n' "${file##*/}" >>alone.glsl
        draw alone alone.glsl
        same "$(pixel alone.png all)" "255 255 255"
    done
}
