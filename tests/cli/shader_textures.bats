#!/usr/bin/env bats
# Expected values are worked out by hand from the texture's reds:   0 100   (top)
#                                                                 200  60
load helpers
load both_engines
load shaders

make_texture() {
    shader make.glsl 'colour.r = mat2(200, 60, 0, 100)[int(pixel.y)][int(pixel.x)] / 255.;'
    canyon-render make.glsl --size 2x2 -o "${1:-t.png}"
    same "$(row "${1:-t.png}" 0 2) $(row "${1:-t.png}" 1 2)" "0 100 200 60"
}

# reads SAMPLER_WORDS COORDINATES SIZE
reads() {
    shader a.glsl "vec2 uv = pixel / iResolution.xy; colour = texture(iChannel1, $2);"
    echo "//! channel 1 t.png $1" >>a.glsl
    canyon-render a.glsl --size "$3" -o out.png
}

@test "a texture is upright, or upside down with noflip" {
    make_texture
    reads nearest uv 2x2
    same "$(row out.png 0 2) $(row out.png 1 2)" "0 100 200 60"
    reads "nearest noflip" uv 2x2
    same "$(row out.png 0 2) $(row out.png 1 2)" "200 60 0 100"
}

@test "filtering and wrapping" {
    make_texture
    # Pixel centres fall a quarter of a texel to each side of the top texels' centres.
    reads "linear clamp" 'vec2(uv.x, .75)' 4x1
    same "$(row out.png 0 4)" "0 25 75 100"
    reads "linear repeat" 'vec2(uv.x, .75)' 4x1
    same "$(row out.png 0 4)" "25 25 75 75"
    reads "nearest repeat" 'vec2(2. * uv.x - 1., 1.25)' 4x1
    same "$(row out.png 0 4)" "200 60 200 60"
    reads "nearest clamp" 'vec2(2. * uv.x - .5, 1.25)' 4x1
    same "$(row out.png 0 4)" "0 0 100 100"
    # Far away, the default of mipmaps gives the mean, and a plain filter the texel that it lands on.
    reads "" 'floor(pixel) * 4. + .25' 2x2
    same "$(pixel out.png all)" "90 0 0"
    reads linear 'floor(pixel) * 4. + .25' 2x2
    same "$(pixel out.png all)" "200 0 0"
}

@test "filtering keeps more than 8 bits" {
    make_texture
    verdict a.glsl '//! channel 0 t.png linear' 'float red = 255. * texture(iChannel0, vec2(.25 + .5 / 256., .75)).r;' \
        'abs(red - 100. / 256.) < .001'
    is_green a.glsl
}

@test "--channel takes a PNG or a JPEG, for Shadertoy's samplers and for plain ones" {
    make_texture "my texture.png"
    verdict a.glsl '' '' 'iChannelResolution[2] == vec3(16, 16, 1) &&
        distance(255. * texelFetch(iChannel2, ivec2(3, 15), 0).rgb, vec3(200, 40, 40)) < 3.'
    is_green a.glsl --channel "2=$FIXTURES/red-over-blue.jpg"
    grep -aq "a.glsl --channel 2=red-over-blue.jpg " out.png
    cat >b.frag <<'EOF'
uniform sampler2D texture, u_tex0;
uniform vec2 u_tex0Resolution;
void main() {
    gl_FragColor = vec4(texture2D(texture, vec2(.25)).r, texture2D(u_tex0, vec2(.25)).b, u_tex0Resolution.x / 255., 1);
}
EOF
    near "$(colours b.frag --channel "1=my texture.png" --channel "0=$FIXTURES/red-over-blue.jpg")" "200 200 16" 1
}

@test "a channel that is read must be given something" {
    shader a.glsl 'colour = texture(iChannel3, pixel).gabr;'
    refuses 2 "Image, iChannel3: iChannel3 is read but holds nothing" a.glsl -o never.png
    refuses 2 "Image, iChannel3: absent.png: No such file" a.glsl --channel 3=absent.png -o never.png
    refuses 2 "Image, iChannel3: a.glsl: holds no picture" a.glsl --channel 3=a.glsl -o never.png
    refuses 2 "'16=a.png' is not N=FILE" a.glsl --channel 16=a.png -o never.png
    refuses 2 "3 is both" a.glsl --channel 3=a.png --channel 3=b.png -o never.png
    refuses 2 "the scene has no Buffer B" a.glsl --channel B0=none -o never.png
    is_green a.glsl --channel 3=none
}

@test "an export finds its texture beside it, with its sampler's settings" {
    mkdir export
    passes "$(pass image 'colour = texture(iChannel0, pixel / 2. + vec2(.1, 1));' 0 "$(input 0 texture 5 \
        '"filepath": "/media/a/abc.png", "sampler": {"filter": "nearest", "wrap": "repeat", "vflip": "false"}')")" >export/a.json
    run canyon-render export/a.json -o never.png
    same "$status ${lines[1]}" "2     Image, iChannel0: texture, https://www.shadertoy.com/media/a/abc.png"
    make_texture
    canyon-render export/a.json --channel 0=t.png --size 2x2 -o given.png
    same "$(row given.png 0 2) $(row given.png 1 2)" "200 60 0 100"
    ln -s ../t.png export/abc.png
    run canyon-render export/a.json -o never.png
    contains "$status ${lines[0]}" "2 canyon-render: export/a.json: 1 of its inputs is missing"
    mv t.png export/abc.png
    canyon-render export/a.json --size 2x2 -o found.png
    same "$(pixel found.png given.png)" "999.00 0 0.0000"
}

@test "no key is down" {
    verdict a.glsl '//! channel 0 keyboard' '' \
        'textureSize(iChannel0, 0) == ivec2(256, 3) && texelFetch(iChannel0, ivec2(32, 0), 0).r == 0.'
    is_green a.glsl
}
