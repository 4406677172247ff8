#!/usr/bin/env bats
# Which engine draws: by default, for a golden, and for work that is resumed or joined.

load helpers
load video

NATIVE='canyon-render native'
JOB=(noise.glsl --size 32x16 --fps 1)

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
    cp "$ROOT/golden/noise.glsl" . # its noise differs between the engines
}

# engines FILE...: the engine that each records.
engines() {
    for file; do grep -aoE -m1 "$NATIVE|llvmpipe|zink" "$file" | head -1 | sed 's/.* //'; done | xargs
}

needs_no_gpu() { [[ $(canyon-render --list-devices) != *" gpu "* ]] || skip "auto is this machine's GPU"; }

# Zink counts as a GPU.
with_gpu() { GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 "$@"; }

without_egl() { __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent "$@"; }

# loads_of LIBRARY ARGUMENT...: how often a run that succeeds loads it.
loads_of() {
    LD_DEBUG=libs canyon-render "${@:2}" >/dev/null 2>loads || return
    grep -c "calling init: .*/$1" loads || true
}

# A shader that OpenGL draws and the native engine does not.
write_lacking() { shader "$1" 'colour.g = float(gl_SampleID + 1);'; }

@test "auto is a GPU if there is one, and otherwise native" {
    with_gpu canyon-render "${JOB[@]}" -o gpu.png
    same "$(engines gpu.png)" zink
    needs_no_gpu
    run canyon-render "${JOB[@]}" -o cpu.png
    same "$status $output$(engines cpu.png)" "0 native"
}

@test "the native device loads no driver, and needs none" {
    same "$(loads_of 'lib\(EGL\|gallium\)' "${JOB[@]}" --device native -o a.png)" 0
    same "$(loads_of libEGL.so "${JOB[@]}" --device software -o b.png)" 1
    without_egl canyon-render "${JOB[@]}" -o c.png
    cmp a.png c.png
    without_egl canyon-render --size 32x18 --set fighter=0 -o d.png
    without_egl refuses 3 "no EGL driver" -o e.png
}

@test "a first run of a built-in scene loads no compiler of its own" {
    [[ -z $SANITIZED ]] || skip "this build has no kernels in it"
    for job in cathedral primer "canyon --set fighter=0" "canyon --preset film --set fighter=0"; do
        read -ra words <<<"$job"
        same "$(XDG_CACHE_HOME=$PWD/empty loads_of libLLVM "${words[@]}" --size 160x90 --t 7 --device native -o f.png)" 0
    done
    same "$(XDG_CACHE_HOME=$PWD/empty loads_of libLLVM "${JOB[@]}" --device native -o f.png)" 1
}

@test "what the native device refuses is drawn by the software one, with a remark only if it was named" {
    needs_no_gpu
    write_lacking lacking.glsl
    canyon-render lacking.glsl --size 16x8 --device software -o want.png
    run canyon-render lacking.glsl --size 16x8 -o auto.png
    same "$status $output" "0 "
    run canyon-render lacking.glsl --size 16x8 --device native --to 2f -o %d.png
    [[ $output == "canyon-render: the native device cannot draw "*"; using the software device" ]]
    same "$status ${#lines[@]}" "0 1"
    cmp want.png auto.png
    cmp want.png 0.png
}

@test "a wrong shader gets OpenGL's message, and no remark" {
    shader bad.glsl 'float x = vec2(1);'
    run canyon-render bad.glsl --device software -o never.png
    local expected="$status $output"
    contains "$expected" "2 bad.glsl:1: "
    run canyon-render bad.glsl --device native -o never.png
    same "$status $output" "$expected"
}

@test "new goldens of shaders are native, even beside a GPU, and hold exactly" {
    with_gpu canyon-render --check golden --add added -- noise.glsl --size 32x16
    with_gpu canyon-render --check golden --device auto --add auto -- noise.glsl --size 32x16
    printf '%s\n' 'missing ../noise.glsl --size 32x16' 'empty ../noise.glsl --size 32x16' 'canyon --size 16x8' \
        'lacking ../lacking.glsl --size 16x8' >>golden/manifest.txt
    write_lacking lacking.glsl
    : >golden/empty.png
    with_gpu canyon-render --check --update
    same "$(engines golden/{added,auto,missing,empty,canyon,lacking}.png)" "native native native native native llvmpipe"
    CANYON_RENDER_CPU=sse2 without_egl canyon-render --check --case added --tolerance exact

    sed -i 's/^}/if (pixel == vec2(.5)) colour.b += 1. \/ 255.; }/' noise.glsl
    run canyon-render --check --case added
    contains "$status $output" "1 FAILED"
    contains "$output" "max 1 > 0"
}

@test "a golden is checked and updated on the engine that made it, unless a device is named" {
    canyon-render --check golden --add new -- noise.glsl --size 32x16
    canyon-render --check golden --device software --add old -- noise.glsl --size 32x16
    cp golden/old.png stripped.png
    ffmpeg -v error -i stripped.png golden/stripped.png
    echo 'stripped ../noise.glsl --size 32x16' >>golden/manifest.txt
    same "$(engines golden/*.png)" "native llvmpipe"
    with_gpu canyon-render --check --tolerance exact --report report
    contains "$(grep -o "<span>$NATIVE.*" report/index.html)" "<span>llvmpipe"

    run canyon-render --check --device native --report report
    same "$(awk '/^(ok|FAILED)/ { print $1 }' <<<"$output" | xargs)" "ok FAILED FAILED"
    contains "$output" "--check golden --device native --update"
    grep -q "Reproduce: canyon-render --check golden --case old --device native" report/junit.xml
    run canyon-render --check --device software --case new
    contains "$output" "the renderer differs"
    contains "$output" "--device software --update"

    sed -i 's/78.233/50./' noise.glsl
    head -c -20 golden/old.png >cut.png && mv cut.png golden/old.png
    canyon-render --check --update
    same "$(engines golden/{new,old,stripped}.png)" "native llvmpipe llvmpipe"
    sed -i 's/50\./51./' noise.glsl
    with_gpu canyon-render --check --update --device auto
    same "$(engines golden/{new,old,stripped}.png)" "native zink zink"
}

@test "a check opens OpenGL only for a case that needs it, and stops if it cannot" {
    for case in 1 2 3 4; do
        canyon-render --check golden --device "$( ((case % 2)) && echo native || echo software)" --add $case -- "${JOB[@]}"
    done
    same "$(loads_of libEGL.so --check --case '[13]') $(loads_of libEGL.so --check)" "0 1"
    run without_egl canyon-render --check
    same "$status ${#lines[@]}" "3 2"
    contains "${lines[1]}" "canyon-render: no EGL driver"
}

@test "a sequence is resumed, and its other shards are drawn, on the engine that began it" {
    for extension in png jpg exr; do
        canyon-render "${JOB[@]}" --to 1 --device software -o "old%d.$extension"
        canyon-render "${JOB[@]}" --to 1 --device native -o "new%d.$extension"
        for name in old new; do
            with_gpu canyon-render "${JOB[@]}" --to 2 --resume -o "$name%d.$extension"
            run with_gpu canyon-render "${JOB[@]}" --to 3 --shard 3/3 --resume -o "$name%d.$extension"
            same "$status $output" "0 "
        done
        same "$(engines {old,new}[12]."$extension")" "llvmpipe llvmpipe native native"
    done
}

@test "a video records its engine, and is the same however it was begun and resumed" {
    for device in native software; do
        canyon-render "${JOB[@]}" --to 4 --device $device --resume -o $device.mkv
        mkdir resumed.mkv.parts
        canyon-render "${JOB[@]}" --to 2 --device $device -o resumed.mkv.parts/000000.mkv
        run with_gpu canyon-render "${JOB[@]}" --to 4 --resume -o resumed.mkv
        same "$output" "canyon-render: resuming: 2 of 4 frames are already there"
        cmp $device.mkv resumed.mkv
        rm resumed.mkv
    done
    same "$(engines native.mkv software.mkv)" "native llvmpipe"
    contains "$(probe native.mkv format_tags=comment)" " version=1 "
}

@test "0.1.0's half-finished work is finished by OpenGL" {
    needs_no_gpu
    cp -r "$FIXTURES"/0.1.0/{resumable,sequence,static.glsl} .
    run canyon-render static.glsl --size 32x16 --to 4f --resume -o sequence/%d.png
    same "${#lines[@]} $(engines sequence/3.png)" "1 llvmpipe"
    cp -r resumable named
    run canyon-render static.glsl --size 32x16 --fps 5 --to 10 --resume -o resumable/static.mp4
    same "$status ${#lines[@]}" "0 1"
    canyon-render static.glsl --size 32x16 --fps 5 --to 10 --resume --device software -o named/static.mp4
    cmp {resumable,named}/static.mp4
}

@test "a video's shard is drawn on the engine of the shards beside it, finished or not" {
    canyon-render "${JOB[@]}" --to 4 --shard 1/2 --device software -o 1.mkv
    canyon-render "${JOB[@]}" --to 4 --samples 2 --device native -o 7.mkv # another job
    echo junk >8.mkv
    run canyon-render "${JOB[@]}" --to 4 --shard 2/2 --resume -o 2.mkv
    same "$status $output$(engines 2.mkv)" "0 llvmpipe"
    rm 2.mkv
    mkdir 1.mkv.parts
    mv 1.mkv 1.mkv.parts/000000.mkv
    canyon-render "${JOB[@]}" --to 4 --shard 2/2 --resume -o 2.mkv
    same "$(engines 2.mkv)" llvmpipe
}

@test "a named device is obeyed against stored work, with one remark" {
    canyon-render "${JOB[@]}" --to 1 --device software -o %d.png
    run canyon-render "${JOB[@]}" --to 2 --shard 2/2 --resume --device native -o %d.png
    contains "$output" "other frames of this job were drawn by OpenGL and these by the native engine"
    same "$status ${#lines[@]} $(engines 1.png)" "0 1 native"
    mkdir a.mkv.parts
    canyon-render "${JOB[@]}" --to 2 --device native -o a.mkv.parts/000000.mkv
    run canyon-render "${JOB[@]}" --to 3 --resume --device software -o a.mkv
    same "$status $(grep -c 'drawn by the native engine and these by OpenGL' <<<"$output")" "0 1"
}

@test "--join says if its parts come from different engines" {
    for device in native software; do
        for shard in 1 2; do canyon-render "${JOB[@]}" --to 2 --shard $shard/2 --device $device -o $device$shard.mp4; done
        run canyon-render --join $device?.mp4 -o joined.mp4
        same "$status $output" "0 "
        same "$(engines joined.mp4)" "$(engines ${device}1.mp4)"
    done
    run canyon-render --join native2.mp4 software1.mp4 -o joined.mp4
    contains "$status $output" "0 canyon-render: software1.mp4 was drawn by OpenGL and native2.mp4 by the native engine"
    same "$(probe joined.mp4 stream=nb_read_frames)" 2
}

@test "the native device is listed last, with or without a driver, and is offered by the help and the completions" {
    run canyon-render --list-devices
    [[ ${lines[0]} == "0  "* && ${lines[-1]} == "native  cpu  $NATIVE, revision "* ]]
    same "$(without_egl canyon-render --list-devices 2>remark)" "${lines[-1]}"
    without_egl canyon-render --list-devices
    grep -q "no EGL driver" remark
    contains "$(canyon-render --help | grep -e '--device WHICH')" native
    contains "$(canyon-render --describe completions -- --device '' | cut -f1 | xargs)" "auto native software"
}
