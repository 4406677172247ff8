#!/usr/bin/env bats
# Bad outputs and ranges, failing disks and signals: the exit code, the message and the files left behind.

load helpers
load video

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
    # Noise, so that files are large.
    shader ../a.glsl 'colour = fract(1e4 * sin(dot(pixel, vec2(12.9, 78.2)) + iTime + vec4(0, 1, 2, 3)));'
}

teardown() {
    [[ -z ${running-} ]] || kill -9 "$running"
}

# refuses_early STATUS MESSAGE OPTION...: with a device that is not there, so before any rendering.
refuses_early() {
    refuses "$1" "$2" ../a.glsl --device 15 "${@:3}"
}

@test "bad ranges" {
    refuses_early 2 "--to must be later than --from" --from 2 --to 1 -o a.mp4
    refuses_early 2 "no frame starts from 0.01 s to before 0.02 s" --from 0.01 --to 0.02 -o f%d.png
    refuses_early 2 "where the scene ends" --from 10 -o a.mp4
    refuses_early 2 "--to: 'nan' is not a time" --to nan -o a.mp4
    refuses_early 2 "does not go with --from" --t 1 --from 0 -o a.mp4
    refuses_early 2 "30 frames cannot go into one picture; number them, as in f_%04d.png" --to 1 -o a.png
    refuses_early 2 "I from 1 to N" --shard 0/3 -o a.mp4
    refuses_early 2 "more shards than there are frames (2)" --to 2f --shard 1/3 -o a.mp4
}

@test "bad names" {
    refuses_early 2 "no output"
    refuses_early 2 "must end in one of .png" -o a.bmp
    refuses_early 2 "must end in one of .png" -o png
    refuses_early 2 "one frame number" -o 'f%d_####.png'
}

@test "options that the format cannot honour" {
    for output in a.mp4 a.webm -; do refuses_early 2 "needs even sides; use 66x38" --size 65x37 -o $output; done
    refuses_early 2 "needs an even width; use 66x37" --size 65x37 -o a.mov
    refuses_early 2 "would fit" --size 16384x16384 -o a.mp4
    refuses_early 2 "--depth: is for .png" --depth 16 -o a.jpg
    refuses_early 2 "--quality: is for .jpg" --quality 50 -o a.png
    refuses_early 2 "ffv1 has no quality" --quality 50 -o a.mkv
    refuses_early 2 "--codec: is for .mp4" --codec libx264 -o a.gif
    refuses_early 2 "did you mean 'libx264'" --codec libx246 -o a.mp4
    refuses_early 2 "a .webm file cannot hold this h264" --codec libx264 -o a.webm
    refuses_early 2 "to 50 frames a second" --fps 60 -o a.gif
    for output in a.png a.gif; do refuses_early 2 "--shard: is for sequences" --shard 1/2 -o $output; done
    for output in - a.gif; do refuses_early 2 "--resume: is for sequences" --resume -o $output; done
}

@test "bad sheets" {
    refuses_early 2 "only with --sheet" --grid 2x2 -o a.png
    refuses_early 2 "each from 1 to 64" --sheet --grid 0x2 -o a.png
    refuses_early 2 "one 8-bit .png or .jpg" --sheet -o a.mp4
    refuses_early 2 "takes no --t" --sheet --t 1 -o a.png
    refuses_early 2 "at least 130 wide" --sheet --size 129x72 -o a.png
    refuses_early 2 "pixels high" --sheet --grid 1x64 -o a.png
}

@test "an output that is also an input, by any name" {
    cp ../a.glsl f3.png
    ln -s f3.png link.mp4
    refuses 2 "also an input" f3.png -o ./f3.png
    refuses 2 "also an input" f3.png -o link.mp4
    refuses 2 "f3.png: the output is also an input" f3.png -o f%d.png
    canyon-render ../a.glsl --size 4x4 -o texture.png
    refuses 2 "also an input" ../a.glsl --channel 0=texture.png --sheet -o texture.png
}

@test "an output that cannot be written" {
    for name in a.png f%d.jpg a.mp4 a.gif a.y4m; do refuses_early 3 "create its folder first" -o absent/$name; done
    refuses_early 3 "create its folder first" --sheet -o absent/a.png
    refuses_early 3 "create its folder first" --resume -o absent/a.mp4
    refuses_early 3 "name too long" -o "$(printf %0300d 0).png"
    mkdir f7.png
    refuses_early 3 "f7.png: it is not a regular file" -o f%d.png
}

@test "a symbolic link is followed, even to a file that is not there yet" {
    mkdir links store
    for name in a.png a.mkv; do
        ln -s ../store/$name links/$name
        ln -s links/$name $name
        canyon-render ../a.glsl --size 4x4 --to 1f -o $name
        [[ -L $name && -L links/$name && -s store/$name ]]
    done
    ln -s absent/b.png b.png
    refuses_early 3 "absent/b.png: No such file or directory; create its folder first" -o b.png
    ln -s loop.png loop.png
    refuses_early 3 "Too many levels of symbolic links" -o loop.png
}

@test "a folder or a file that is read-only" {
    local plain_user=()
    ((EUID != 0)) || plain_user=(setpriv --bounding-set -dac_override)
    mkdir -m 555 locked
    install -m 444 /dev/null kept.png
    for name in locked/a.png locked/a.mp4 kept.png; do
        run "${plain_user[@]}" canyon-render ../a.glsl --device 15 -o $name
        contains "$status $output" "3 canyon-render: cannot write $name: Permission denied; choose a place"
    done
    same "$(files)" "kept.png locked"
}

@test "without FFmpeg, a video is refused and a picture is made" {
    mkdir ../libraries
    touch "../libraries/libavformat.so.$(pkg-config --modversion libavformat | cut -d . -f 1)"
    export LD_LIBRARY_PATH=../libraries
    refuses_early 3 "install the ffmpeg package" -o a.mp4
    canyon-render ../a.glsl --size 4x4 -o a.png
}

@test "without OpenEXR, an EXR is refused and a PNG is made" {
    mkdir ../libraries
    for file in "$(pkg-config --variable=libdir OpenEXR)"/libOpenEXRCore*; do touch "../libraries/${file##*/}"; done
    LD_LIBRARY_PATH=../libraries refuses_early 3 "install the openexr package" -o a.exr
    LD_LIBRARY_PATH=../libraries canyon-render ../a.glsl --size 4x4 -o a.png
}

@test "a file-size limit" {
    canyon-render ../a.glsl --size 4x4 -o ../cached.png
    for name in a.png a.jpg a.exr a.mp4 a.mkv a.mov a.webm a.gif a.y4m; do
        echo old >$name
        (
            ulimit -f 16
            refuses 3 "cannot write $name: File too large; raise the limit" ../a.glsl --size 256x256 --to 1f -o $name
        )
    done
}

@test "a full disk" {
    mkdir disk
    # shellcheck disable=SC2016 # for the inner shell
    local on_small_disk=(unshare --map-root-user --mount sh -c
        'mount -t tmpfs -o size=32k small disk && "$@"; status=$?; ls -A disk; exit $status' -)
    "${on_small_disk[@]}" true || skip "no file system can be mounted here"
    for arguments in "-o disk/a.png" "-o disk/f%d.exr" "-o disk/a.mp4" "-o disk/a.gif" "--resume -o disk/a.mkv"; do
        # shellcheck disable=SC2086 # several words
        run "${on_small_disk[@]}" canyon-render ../a.glsl --size 256x256 $arguments
        contains "$status $output" "3 canyon-render: cannot write disk/"
        contains "$output" "No space left on device; free some space"
        same "${#lines[@]}" 1 # and so no file is listed
    done
    run "${on_small_disk[@]}" sh -c 'head -c 32k /dev/zero >disk/filler; canyon-render --device 15 -o disk/a.png'
    contains "$status $output" "3 canyon-render: cannot write disk/a.png: No space left"
}

@test "standard output that is full, closed, unread or a terminal" {
    local endless="canyon-render ../a.glsl --size 64x64 --to 100000 -o -"
    run bash -c "$endless >/dev/full"
    contains "$status $output" "3 canyon-render: cannot write standard output: No space left"
    run bash -c "$endless >&-"
    contains "$status $output" "3 canyon-render: cannot write standard output: Bad file descriptor"
    run bash -o pipefail -c "$endless | head -c 1 >/dev/null"
    contains "$status $output" "3 canyon-render: cannot write standard output: Broken pipe; the program reading"
    run script -qec "$endless" /dev/null
    contains "$status $output" "2 canyon-render: -o -: standard output is a terminal"
}

@test "with stderr closed, no message ends up in the output" {
    canyon-render ../a.glsl --size 4x4 --t 0 -o a.y4m 2>&-
    same "$(head -c 9 a.y4m)" YUV4MPEG2
}

@test "a shader that does not compile leaves the old output, and writes nothing" {
    shader ../a.glsl 'colour = nonsense;'
    echo old >a.mp4
    for arguments in "-o a.mp4" "--resume -o b.mp4" "-o f%d.png" "-o -"; do
        # shellcheck disable=SC2086 # several words
        canyon-render ../a.glsl $arguments >../stdout || same $? 2
        same "$(files) $(cat a.mp4 ../stdout)" "a.mp4 old"
    done
}

# has_begun PID: the run has a thread to write its frames.
has_begun() {
    grep -q '^pool' /proc/"$1"/task/*/comm
}

# stop_with SIGNAL OUTPUT: $status is then how an endless job ended.
stop_with() {
    canyon-render ../a.glsl --size 64x64 --to 100000 -o "$2" 3>&- &
    running=$!
    await has_begun "$running"
    kill -s "$1" "$running"
    status=0
    wait "$running" || status=$?
    running=
}

@test "Ctrl-C, SIGTERM and a hang-up leave the old output and nothing else" {
    for case in INT:130:a.mp4 TERM:143:a.gif HUP:129:a.y4m; do
        IFS=: read -r signal expected name <<<"$case"
        echo old >"$name"
        stop_with "$signal" "$name"
        same "$status $(files) $(cat "$name")" "$expected $name old"
        rm "$name"
    done
}

@test "a stopped sequence has only whole frames" {
    stop_with TERM f%d.png
    same "$status $(find . -name '.?*')" "143 "
    find . -name '*.png' -print0 | xargs -0r -n 1 pixel
}

@test "after kill -9, nothing has the finished name" {
    stop_with KILL a.mp4
    same "$status $(ls)" "137 "
}

@test "progress is a bar on a terminal, and nothing with --quiet" {
    # The reader waits for the bar, so the job lasts as long as that takes.
    local endless="canyon-render ../a.glsl --size 64x64 --to 100000 -o -"
    local reader="while head -c 99 | grep -qa '' && ! grep -q left ../screen; do :; done"
    script -qfec "$endless | $reader" ../screen >/dev/null
    grep -Eq 'rendering \[ +\] [0-9]+/3000000 frames, [0-9.]+ fps, [0-9:]+ left' ../screen
    run canyon-render ../a.glsl --size 4x4 --t 1 --quiet -o a.mkv
    same "$status $output" "0 "
}

@test "an encoder that must be drained does not hang a failure" {
    shader a.glsl 'colour = vec4(1);'
    run timeout 60 canyon-render a.glsl --size 256x144 --codec libsvtav1 -o missing/f.mkv
    same "$status $output" "3 canyon-render: cannot write missing/f.mkv: No such file or directory; create its folder first"
}

@test "a scene whose name is not UTF-8 resumes" {
    shader $'a\xff.glsl' 'colour = vec4(1);'
    for name in f.mp4 f_##.png f.mp4 f_##.png; do canyon-render $'a\xff.glsl' --size 16x8 --to 2f --resume -o $name; done
    test -s f.mp4 -a -s f_01.png
}
