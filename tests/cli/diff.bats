#!/usr/bin/env bats
load helpers

# picture FILE [STATEMENT [OPTION]...]: a grey ramp, after the statement has had its way with `colour`.
picture() {
    shader picture.glsl "colour = vec4(floor(pixel.x / 4.) / 255.); ${2-};"
    canyon-render picture.glsl --size 480x270 "${@:3}" -o "$1"
}

@test "a blot fails, with the figures, the limit, the cause and a heat map" {
    picture a.png
    picture b.png 'if (all(lessThan(abs(pixel - 102.5), vec2(2.5)))) colour += 40. / 255.'
    run canyon-render --diff a.png b.png -o heat.PNG
    same "$status" 1
    same "${lines[0]}" "PSNR 53.2 dB, largest difference 40, 0.0193% of pixels off; over the limit: max 40 > 0, blot 25 > 12, streak 25 > 12, speck 19 > 0"
    same "${lines[1]}" "the shaders or textures differ"
    near "$(pixel a.png b.png)" "53.2 40 0.0193" 0.05
    near "$(pixel heat.PNG 102 167)" "255 236 0" 1
    same "$(pixel heat.PNG 400 0)" "25 25 25"
    canyon-render --diff a.png b.png --tolerance psnr=50
}

@test "a shift of one level fails" {
    picture a.png
    picture shifted.png 'colour += 1. / 255.'
    run canyon-render --diff a.png shifted.png
    same "$status" 1
    contains "$output" "PSNR 48.1 dB, largest difference 1, 0% of pixels off; over the limit: max 1 > 0, noise 1 >"
}

@test "between bare files, a stray pixel passes on an edge and fails on a calm background" {
    local edge='if (pixel.y > 100.) colour = vec4(1)'
    picture a.png "$edge"
    picture edge.png "$edge; if (pixel == vec2(99.5)) colour = vec4(1)"
    picture speck.png "$edge; if (pixel == vec2(9.5)) colour = vec4(1)"
    for name in a edge speck; do png_form $name.png $name.png plain; done
    canyon-render --diff a.png edge.png
    run canyon-render --diff a.png edge.png --tolerance exact
    same "$status" 1
    contains "$output" "max 231 > 0"
    run canyon-render --diff a.png speck.png
    same "$status" 1
    contains "$output" "over the limit: speck 1 > 0"
}

@test "a third more dust fails" {
    canyon-render --t 7 --size 160x90 -o a.png
    canyon-render --t 7 --size 160x90 --set dust=0.6 -o b.png
    run canyon-render --diff a.png b.png
    same "$status" 1
    contains "$output" 'the arguments differ: was "canyon --t 7 --fps 30 --size 160x90", now "canyon --t 7 --fps 30 --size 160x90 --set dust=0.6"'
}

@test "every form of PNG compares by its stored values" {
    picture a.png
    for form in palette grey deep alpha interlaced gamma plain; do
        png_form a.png "$form.png" "$form"
        run canyon-render --diff a.png "$form.png" --tolerance exact
        same "$form $status $output" "$form 0 PSNR inf dB, largest difference 0, 0% of pixels off"
    done
    png_form a.png translucent.png translucent
    run canyon-render --diff a.png translucent.png
    same "$status" 1
    contains "$output" "largest difference 127"
}

@test "different sizes exit 1, with no heat map" {
    picture a.png
    canyon-render picture.glsl --size 48x27 -o b.png
    run canyon-render --diff a.png b.png -o heat.png
    same "$status" 1
    contains "$output" "the sizes differ: was 480x270, now 48x27"
    [[ ! -e heat.png ]]
}

@test "bad input is refused, and nothing is lost" {
    picture a.png
    head -c 500 a.png >cut.png
    ln -s a.png link.png
    refuses 2 "needs two pictures, and got 1" --diff a.png
    refuses 2 "none.png: No such file" --diff a.png none.png
    refuses 2 "cut.png: damaged PNG" --diff cut.png a.png
    refuses 2 "picture.glsl: not a PNG" --diff a.png picture.glsl
    refuses 2 "the output is also an input" --diff a.png a.png -o link.png
    refuses 2 "a heat map's name ends in .png" --diff a.png a.png -o heat.mp4
    refuses 2 "did you mean 'psnr'?" --diff a.png a.png --tolerance pnsr=3
    refuses 2 "--tolerance: off: '101' is not a number from 0 to 100" --diff a.png a.png --tolerance off=101%
    run canyon-render --diff a.png a.png -o none/heat.png
    same "$status" 3
}
