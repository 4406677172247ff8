#!/usr/bin/env bats
# Shaders written for other tools.

load helpers
load shaders
load both_engines

# upright.png is red above and blue below.
make_picture() {
    shader upright.glsl 'colour = pixel.y > 4.0 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1);'
    canyon-render upright.glsl --size 16x8 -o upright.png
}

# is_upright FILE ARGUMENT...
is_upright() {
    colours "$@" >/dev/null
    same "$(pixel out.png 3 1), $(pixel out.png 3 6)" "255 0 0, 0 0 255"
}

# A second of a sine, of amplitude 0.25, in the middle of bin 64 of 2,048 samples.
make_tone() { ffmpeg -v error -f lavfi -i 'aevalsrc=0.25*sin(2*PI*1378.125*t):s=44100:d=1' -ac 1 tone.wav; }

# isf HEADER BODY
isf() { printf '/*{\n%s\n}*/\nvoid main() {\n%s\n}\n' "$1" "$2" >a.fs; }

@test "glslViewer: buffers, double buffers and the scene, in that order and at their own sizes" {
    cat >a.frag <<'END'
uniform sampler2D u_buffer0; // 4x2
uniform sampler2D u_doubleBuffer0; // 0.5
uniform sampler2D u_scene;
uniform vec2 u_resolution, u_buffer0Resolution;
varying vec2 v_texcoord;
void main() {
#if defined(BUFFER_0)
    gl_FragColor = vec4(u_resolution, 0, 0);
#elif defined(DOUBLE_BUFFER_0)
    gl_FragColor = vec4(u_resolution, texture2D(u_doubleBuffer0, v_texcoord).z + texture2D(u_buffer0, v_texcoord).y, 0);
#elif defined(POSTPROCESSING)
    gl_FragColor = texture2D(u_scene, v_texcoord).grba;
#else
    gl_FragColor = vec4(texture2D(u_doubleBuffer0, v_texcoord).xyz == vec3(8, 4, 32) && u_buffer0Resolution == vec2(4, 2), 0, 0, 1);
#endif
}
END
    is_green a.frag
    same "$(colours a.frag --view u_scene)" "255 0 0"
    contains "$(canyon-render a.frag --size 16x8 --t 0 --probe 15,0 --device "$DEVICE")" "u_buffer0  at 3.5,1.5: 4 2 0 0"
}

@test "glslViewer: a buffer with no feedback is not replayed, and every pass gets the pictures" {
    make_picture
    cat >a.frag <<'END'
uniform sampler2D u_buffer0, u_photo;
uniform vec2 u_photoResolution;
void main() {
#ifdef BUFFER_0
    gl_FragColor = texture2D(u_photo, gl_FragCoord.xy / u_photoResolution);
#else
    gl_FragColor = texture2D(u_buffer0, gl_FragCoord.xy / u_photoResolution);
#endif
}
END
    is_upright a.frag --channel u_photo=upright.png
    is_upright a.frag --channel 0=upright.png
    is_upright a.frag --channel iChannel0=upright.png
    same "$(canyon-render --list a.frag | grep -c 'u_buffer0  u_buffer0')" 1
}

@test "glslViewer: the camera, the light and the macros; and a mesh is refused" {
    cat >a.frag <<'END'
uniform vec3 u_camera, u_light, u_lightColor;
#ifdef GLSLVIEWER
void main() { gl_FragColor = vec4(0, u_camera.z > 40.0 && u_light.y == 1000.0 && u_lightColor == vec3(1), 0, 1); }
#endif
END
    is_green a.frag
    same "$(colours a.frag --set u_camera=1,2,3)" "0 0 0"
    printf '#ifdef MODEL_VERTEX_NORMAL\nvarying vec3 v_normal;\n#endif\nvoid main() { gl_FragColor.rgb = v_normal; }' >a.frag
    refuses 2 "meshes are not drawn" a.frag -o never.png
    echo 'uniform sampler2D u_sceneDepth; void main() { gl_FragColor = texture2D(u_sceneDepth, vec2(0)); }' >a.frag
    refuses 2 "u_sceneDepth: it comes from a mesh" a.frag -o never.png
}

@test "glslViewer: pictures have no mipmaps unless asked, and the picture lies over black" {
    shader stripes.glsl 'colour = vec4(mod(floor(pixel.x), 2.0), 0, 0, 1);'
    canyon-render stripes.glsl --size 64x1 -o stripes.png
    printf '#ifdef GLSLVIEWER\nuniform sampler2D u_tex0;\n#endif
        void main() { gl_FragColor = vec4(texture2D(u_tex0, vec2(4.0 * gl_FragCoord.x - 0.5, 0) / 64.0).rgb, 0.4); }' >a.frag
    same "$(colours a.frag --channel 0=stripes.png)" "102 0 0"
    same "$(colours a.frag --channel 0=stripes.png,mipmap)" "51 0 0"
}

@test "glslViewer: sound is one row, in three colours" {
    make_tone
    echo 'uniform sampler2D u_tex0; void main() { vec4 c = texelFetch(u_tex0, ivec2(64, 0), 0);
        float late = texelFetch(u_tex0, ivec2(255, 0), 0).b;
        gl_FragColor = vec4(0, c.r == 1.0 && abs(c.g - 0.5) < 0.13 && abs(c.b - 0.5) < 0.01 && abs(late - 0.625) < 0.01, 0, 1); }' >a.frag
    is_green a.frag --channel 0=tone.wav
}

@test "GLSL Sandbox: the last frame in 8 bits, the pointer and the surface" {
    echo 'uniform sampler2D backbuffer; uniform vec2 mouse, resolution; varying vec2 surfacePosition;
        void main() { gl_FragColor = vec4(texture2D(backbuffer, vec2(0.5)).r + 2.4 / 255.0, mouse.x - 0.3,
            distance(surfacePosition * resolution.y, gl_FragCoord.xy - vec2(8, 4)) < 1e-4, 1); }' >a.frag
    same "$(colours a.frag)" "32 51 255"
}

@test "Bonzomatic: its names, its last frame and its spectra" {
    make_tone
    cat >a.glsl <<'END'
#version 410 core
uniform float fGlobalTime, fFrameTime;
uniform vec2 v2Resolution;
uniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated;
uniform sampler2D texPreviousFrame;
layout(location = 0) out vec4 out_color;
void main() {
    float bin = 64.5 / 1024;
    bool named = fGlobalTime == 0.5 && v2Resolution == vec2(16, 8) && abs(fFrameTime * 30 - 1) < 1e-5;
    bool heard = abs(texture(texFFT, bin).r - 0.5) < 0.01 && texture(texFFT, 0.5).r < 0.01 &&
                 abs(texture(texFFTSmoothed, bin).r - 0.475) < 0.01 && abs(texture(texFFTIntegrated, bin).r - 13.8) < 0.3;
    out_color = vec4(texture(texPreviousFrame, vec2(0.5)).r + 1.0 / 255, named, heard, 1);
}
END
    same "$(colours a.glsl --audio tone.wav)" "16 255 255"
    run colours a.glsl
    contains "$output" "texFFT hears silence; --audio FILE"
    same "${lines[-1]}" "16 255 0"
}

@test "p5.js and Processing: pictures come out upright" {
    make_picture
    local p5='varying vec2 vTexCoord; uniform sampler2D tex0;'
    echo "$p5 void main() { vec2 uv = vTexCoord; uv.y = 1.0 - uv.y; gl_FragColor = texture2D(tex0, uv); }" >sketch.frag
    is_upright sketch.frag --channel tex0=upright.png
    echo "$p5 uniform vec2 texelSize; void main() { gl_FragColor = texture2D(tex0, vTexCoord) * 16.0 * texelSize.x; }" >filter.frag
    is_upright filter.frag --channel tex0=upright.png
    echo "$p5 void main() { gl_FragColor = vTexCoord.y < 0.5 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1); }" >filter.frag
    is_upright filter.frag
    echo 'uniform sampler2D mask, texture; uniform vec2 texOffset; varying vec4 vertColor, vertTexCoord;
        void main() { gl_FragColor = texture2D(texture, vertTexCoord.st) * vertColor * 8.0 * texOffset.y; }' >filter.glsl
    is_upright filter.glsl --channel texture=upright.png
    sed 's/(tex0, uv)/(tex0, uv + vec2(0, 1))/' sketch.frag >clamped.frag
    same "$(colours clamped.frag --channel tex0=upright.png)" "0 0 255"
    colours sketch.frag --channel tex0=upright.png,flip
    same "$(pixel out.png 3 1)" "0 0 255"
}

@test "VS Code: uniforms, pictures, other shaders and itself" {
    make_picture
    mkdir passes
    printf '#iChannel7 "file://../upright.png"\n#iChannel7::MagFilter "Nearest"\n' >passes/first.glsl
    shader body.glsl 'colour = texture(iChannel7, pixel / iResolution.xy);'
    cat body.glsl >>passes/first.glsl
    cat >a.glsl <<'END'
#iChannel0 "file://passes/first.glsl"
#iChannel1 "self" // adds up
#iKeyboard
#iUniform float gain = 0.0625 in { 0.0, 1.0 } step 0.01
#iUniform color3 tint = color3(1.0)
// #iUniform nonsense
void mainImage(out vec4 colour, vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    colour = isKeyDown(Key_A) ? vec4(0) : texture(iChannel1, uv) + gain * vec4(tint, 1) * texture(iChannel0, uv);
}
END
    is_upright a.glsl
    colours a.glsl --set gain=0.0125
    same "$(pixel out.png 3 1)" "51 0 0"
    refuses 2 "gain" a.glsl --set gain=2 -o never.png
    sed -i 's/MagFilter "Nearest"/WrapMode "Mirror"/' passes/first.glsl
    refuses 2 'first.glsl:2: WrapMode "Mirror" cannot be drawn' a.glsl -o never.png
}

@test "ISF: inputs are parameters, with their ranges" {
    isf '"DESCRIPTION": "A test, ]", "INPUTS": [
        {"NAME": "level", "TYPE": "float", "MIN": 1, "MAX": 3}, {"NAME": "time", "TYPE": "bool", "DEFAULT": 1.0},
        {"NAME": "mode", "TYPE": "long", "VALUES": [2, 5], "LABELS": ["Soft", "Hard"]}, {"NAME": "reset", "TYPE": "event"},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 1, 0, 1]}, {"NAME": "at", "TYPE": "point2D", "DEFAULT": [3, 4]},]' \
        'gl_FragColor = tint * float(level == 2.0 && time && mode == 2 && !reset && at == vec2(3, 4) && TIME == 0.5 &&
            FRAMEINDEX == 15 && DATE.y == 1.0 && PASSINDEX == 0 && isf_FragNormCoord == gl_FragCoord.xy / RENDERSIZE);'
    is_green a.fs
    sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' a.fs >windows.fs
    is_green windows.fs
    run canyon-render --list a.fs
    contains "$output" "A test, ]"
    contains "$output" "2 Soft, 5 Hard"
    refuses 2 "from 1 to 3" a.fs --set level=4 -o never.png
}

@test "ISF: its picture lies over black, unless alpha is kept" {
    isf '"ISFVSN": "2"' 'gl_FragColor = vec4(1, 0, 0, 0.2);'
    same "$(colours a.fs)" "51 0 0"
    contains "$(colours a.fs --alpha)" "255 0 0"
}

@test "ISF: a negative number has whole powers" {
    isf '"ISFVSN": "2"' 'gl_FragColor = vec4(0, distance(vec2(pow(-TIME, 5.), pow(-TIME, 6.0)), vec2(-2, 1) / 64.0) < 1e-6, 0, 1);'
    is_green a.fs
}

@test "ISF: passes are named, sized, persistent and float" {
    # shellcheck disable=SC2016 # the dollars are ISF's
    isf '"INPUTS": [{"NAME": "share", "TYPE": "float", "DEFAULT": 0.5}], "PASSES": [
        {"TARGET": "small", "WIDTH": "max(1, floor($WIDTH / 3))", "HEIGHT": "$HEIGHT * $share"},
        {"TARGET": "sums", "WIDTH": 1, "HEIGHT": 1, "PERSISTENT": true, "FLOAT": true}, {}]' '
        if (PASSINDEX == 0) gl_FragColor = vec4(IMG_THIS_PIXEL(small).r + 0.2, 7, RENDERSIZE.x / 255.0, 1);
        else if (PASSINDEX == 1) gl_FragColor = IMG_PIXEL(sums, vec2(0.5)) + vec4(1, TIMEDELTA, 0, 0);
        else gl_FragColor = vec4(0, distance(IMG_THIS_PIXEL(sums).xy, vec2(16, 0.5)) < 1e-4 && IMG_SIZE(small) == vec2(5, 4) &&
            round(255.0 * IMG_THIS_PIXEL(small).rgb) == vec3(51, 255, 5), 0, 1);'
    is_green a.fs
    same "$(colours a.fs --set share=1)" "0 0 0"
    refuses 2 "small: its size" a.fs --set share=1e6 -o never.png
}

@test "ISF: a last pass with a target is shown, and its stills are a video's frames" {
    isf '"PASSES": [{"TARGET": "trail", "PERSISTENT": true}]' 'gl_FragColor = vec4(IMG_THIS_PIXEL(trail).r + 1.0 / 255.0, 0, 0, 1);'
    same "$(colours a.fs)" "16 0 0"
    canyon-render a.fs --size 16x8 --to 16f --shard 2/2 -o f%02d.png
    same "$(pixel f15.png all)" "16 0 0"
}

@test "ISF: pictures, imported and given, and sound" {
    make_picture
    make_tone
    isf '"INPUTS": [{"NAME": "mask", "TYPE": "image"}, {"NAME": "inputImage", "TYPE": "image"}],
        "IMPORTED": {"stored": {"PATH": "upright.png"}}' \
        'gl_FragColor = IMG_THIS_PIXEL(stored) * IMG_PIXEL(inputImage, isf_FragNormCoord * _inputImage_imgRect.zw);
        gl_FragColor.g = IMG_THIS_PIXEL(mask).r;'
    is_upright a.fs --channel 0=upright.png
    contains "$(colours a.fs --channel inputImage=upright.png 2>&1)" "mask reads as black; --channel mask=FILE"
    refuses 2 "--channel inputImage=FILE" a.fs --channel mask=none -o never.png
    isf '"INPUTS": [{"NAME": "iChannel1", "TYPE": "image"}]' 'gl_FragColor = IMG_THIS_PIXEL(iChannel1);'
    is_upright a.fs --channel iChannel1=upright.png
    isf '"INPUTS": [{"NAME": "bins", "TYPE": "audioFFT"}, {"NAME": "wave", "TYPE": "audio", "MAX": 4}]' \
        'gl_FragColor = vec4(0, IMG_PIXEL(bins, vec2(64.5, 0.5)).b == 1.0 && IMG_PIXEL(bins, vec2(200.5, 0.5)).b < 0.1 &&
            IMG_SIZE(wave) == vec2(4, 1) && abs(IMG_THIS_PIXEL(wave).g - 0.5) < 0.01, 0, 1);'
    is_green a.fs --audio tone.wav
}

@test "ISF: a golden notices a change to the header, or to an imported picture" {
    once
    make_picture
    mkdir golden
    isf '"IMPORTED": {"stored": {"PATH": "upright.png"}}, "PASSES": [{"TARGET": "sum", "PERSISTENT": true}]' \
        'gl_FragColor = IMG_THIS_PIXEL(sum) + 0.125 * IMG_THIS_PIXEL(stored);'
    canyon-render --check golden --add a -- a.fs --size 16x8 --t 0.5
    canyon-render --check golden
    sed -i 's/true/false/' a.fs
    run canyon-render --check golden
    same "$status" 1
    sed -i 's/false/true/' a.fs
    canyon-render upright.glsl --size 16x16 -o upright.png
    run canyon-render --check golden
    same "$status" 1
}

@test "ISF: a bad header and a custom vertex shader are refused" {
    once
    isf $'"INPUTS": [\n{"NAME" "x"}]' ''
    refuses 2 "a.fs:3: the ISF header is not valid JSON" a.fs -o never.png
    isf '"INPUTS": [{"NAME": "x; float y", "TYPE": "image"}]' ''
    refuses 2 "'x; float y' is not a name" a.fs -o never.png
    isf '"INPUTS": []' 'gl_FragColor = vec4(0, 1, 0, 1);'
    echo 'void main() { isf_vertShaderInit(); }' >a.vs
    is_green a.fs
    echo 'void main() { isf_vertShaderInit(); gl_Position.x *= 0.5; }' >a.vs
    refuses 2 "it has a custom vertex shader, a.vs" a.fs -o never.png
}
