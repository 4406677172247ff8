#!/usr/bin/env bats
load helpers

@test "bad numbers are refused with their range" {
    refuses 2 "--t: 'nan' is not a time" --t nan -o f.png
    refuses 2 "from -1000000 to 1000000" --t 1e999 -o f.png
    refuses 2 "--fps: '0' is not a rate" --fps 0 -o f.mp4
    refuses 2 "from 1 to 4096" --samples 0 -o f.png
    refuses 2 "from 1 to 4096" --samples 99999999999999999999 -o f.png
    refuses 2 "from 0 to 360" --shutter 361 -o f.png
    refuses 2 "is not 8 or 16" --depth 12 -o f.png
    refuses 2 "--timeout: '-1'" --timeout -1 -o f.png
    for size in 1x 0x0 99999x99999 16385x1 -4x4 4x4x4 "4 x 4" big; do
        refuses 2 "sides from 1 to 16384" --size "$size" -o f.png
    done
    for value in nan inf 1e999 1x 0x1 "" 1,5 5.1 -1; do
        refuses 2 "dust: '$value' is not a number from 0 to 5" --set "dust=$value" -o f.png
    done
    refuses 2 "is not a whole number from 1 to 2000" --set steps=1.5 -o f.png
    refuses 2 "'dust' is not NAME=VALUE" --set dust -o f.png
}

@test "misspelt names get the nearest" {
    refuses 2 "did you mean '--size'?" --siez 4x4 -o f.png
    refuses 2 "did you mean 'camera-height'?" --set camera-hieght=1 -o f.png
    refuses 2 "did you mean 'demo'?" --preset Demo -o f.png
    refuses 2 "did you mean 'normals'?" --view normal -o f.png
    refuses 2 "did you mean 'cathedral'?" catedral -o f.png
    refuses 2 "choose from demo, film, draft, tour" --preset cinematic -o f.png
    refuses 2 "no option '-z'" -z
}

@test "options that are incomplete, clash or do not belong are refused" {
    refuses 2 "--size: needs its WxH" -o f.png --size
    refuses 2 "--quiet: takes no value" --quiet=1
    refuses 2 "given twice" --t 1 --t 2 -o f.png
    refuses 2 "dust is set to both 1 and 2" --set dust=1 --set dust=2 -o f.png
    refuses 2 "bloom is set to both" --preset demo --preset draft -o f.png
    refuses 2 "--update: goes only with --check" --update -o f.png
    refuses 2 "--size: does not go with --check" --check --size 4x4
    refuses 2 "one scene at a time" canyon primer -o f.png
    refuses 2 "the canyon reads no textures" --channel 0=x.png -o f.png
    refuses 2 "-o FILE"
}

@test "a message stays one line whatever was typed" {
    refuses 2 "no view" --view $'two\nlines\e[31m' -o f.png
    same "${output//[[:print:]]/}" ""
}

@test "the order of options and the spelling of a time change no byte" {
    canyon-render --size 48x28 --t 11.5 --preset demo --set grain=0.1 -o a.png
    canyon-render -o b.png --set grain=0.1 -t 345f canyon --preset demo --size=48X28
    cmp a.png b.png
}

@test "files record their job in the words that every release has used" {
    shader 'a b.glsl' 'colour = texture(iChannel0, pixel) * level;'
    sed -i '1i //! param float level = 1 [0, 2]' 'a b.glsl'
    canyon-render 'a b.glsl' --size 2x2 --channel "0=$FIXTURES/0.1.0/texture.png" --depth 8 -o t.png
    while IFS='|' read -r arguments file recorded; do
        read -ra words <<<"$arguments"
        canyon-render 'a b.glsl' --channel 0=./t.png --size 8x8 "${words[@]}" --timeout 99 --quiet -o "$file"
        LC_ALL=C grep -aqP "\\Q'a b.glsl' --channel 0=t.png $recorded\\E(?! --)" "$file"
    done <<'END'
--depth 16 --max-pixels 16 --shutter 90 --samples 2 --set level=.50 --fps 25 -t 5f|a.png|--t 0.2 --fps 25 --size 8x8 --set level=0.5 --samples 2 --shutter 90 --max-pixels 16 --depth 16
--quality 0|a.jpg|--t 0 --fps 30 --size 8x8 --quality 0
--codec libx264 --quality 50 --to 1f --fps 30000/1001|a.mkv|--fps 30000/1001 --size 8x8 --quality 50 --codec libx264
END
}

@test "the locale changes nothing" {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
    same "$(LOCPATH=$PWD LC_ALL=de_DE.UTF-8 locale decimal_point)" ,
    canyon-render --size 48x28 --t 11.5 --set dust=0.75 -o a.png
    LOCPATH=$PWD LC_ALL=de_DE.UTF-8 canyon-render --size 48x28 --t 11.5 --set dust=0.75 -o b.png
    cmp a.png b.png
}

@test "--list shows the scenes, and a scene's controls" {
    same "$(canyon-render --list | head -3 | cut -d' ' -f1 | xargs)" "canyon cathedral primer"
    run canyon-render --list canyon
    contains "$output" "23.04 s"
    contains "$output" "dust=0.45"
    contains "$output" "glare=1 bloom=0.5 fringe=1 grain=0.03"
    contains "$output" "albedo"
}

@test "--help fits two screens, and --version gives a number" {
    holds "$(canyon-render --help | wc -l) <= 70"
    holds "$(canyon-render --help | wc -L) <= 80"
    [[ $(canyon-render --version) =~ ^canyon-render\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "the software device is listed, and can be chosen by its number" {
    number=$(canyon-render --list-devices | awk '$2 == "software" { print $1; exit }')
    shader red.glsl 'colour = vec4(1, 0, 0, 1);'
    canyon-render red.glsl --device "$number" --size 2x2 -o f.png
    same "$(pixel f.png all)" "255 0 0"
}

@test "an absent device or driver exits 3 with the remedy" {
    refuses 3 "no device 63 with OpenGL 4.5: see --list-devices" --device 63 -o f.png
    refuses 2 "is not auto, native, software, gpu" --device cuda -o f.png
    if [[ $(canyon-render --list-devices) != *" gpu "* ]]; then
        refuses 3 "use --device software" --device gpu -o f.png
    fi
    __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent refuses 3 "no EGL driver: install Mesa's" -o f.png
    LIBGL_DRIVERS_PATH=/nonexistent MESA_GL_VERSION_OVERRIDE=3.3 refuses 3 "install Mesa's" --device software -o f.png
}

@test "it runs with no HOME, as another user, from a read-only folder, and says nothing" {
    local become=() place
    ((EUID != 0)) || become=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    place=$(mktemp -d /tmp/canyon-render-test-XXXXXX)
    cp "$BUILD/canyon-render" "$place"
    mkdir -m 777 "$place/out"
    chmod 555 "$place"
    run env -C "$place" -u HOME -u XDG_CACHE_HOME -u MESA_SHADER_CACHE_DIR "${become[@]}" ./canyon-render primer --size 16x8 -o out/f.png
    size=$(pixel "$place/out/f.png") || true
    chmod 755 "$place" && rm -r "$place"
    same "$status $output" "0 "
    same "$size" 16x8
}

@test "a full standard output exits 3" {
    run bash -c 'canyon-render --list >/dev/full'
    same "$status" 3
    contains "$output" "cannot write standard output"
}
