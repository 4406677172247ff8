#!/usr/bin/env bats
# Which frames are rendered, and what their files are called.

load helpers
load video

render() {
    counter ../a.glsl
    canyon-render ../a.glsl --size 16x8 "$@"
}

@test "frames are numbered from time 0, and --to is left out" {
    render --from 11.5 --to 11.6 -o f_%04d.png
    same "$(files)" "f_0345.png f_0346.png f_0347.png"
}

@test "hashes and %d number frames too, before time 0 as well" {
    render --from -1f --to 1f -o 'a###.png'
    render --from 9f --to 11f -o b%d.jpg
    render --t 11.5 -o 'c##.exr'
    same "$(files)" "a-01.png a000.png b10.jpg b9.jpg c345.exr"
}

@test "the range is the scene's duration unless given" {
    render --fps 2 -o a.mkv
    same "$(probe a.mkv stream=nb_read_frames)" 20
}

@test "a still is the same bytes as that frame of a sequence" {
    for extension in png jpg exr; do
        render --from 11.4 --to 11.6 -o "f_%04d.$extension"
        render --t 11.5 -o "still.$extension"
        cmp "still.$extension" "f_0345.$extension"
    done
}

@test "so is a still of the canyon, with any number of threads" {
    LP_NUM_THREADS=3 canyon-render --size 64x36 --from 343f --to 346f -o f_%04d.png
    LP_NUM_THREADS=1 canyon-render --size 64x36 --t 11.5 -o still.png
    cmp still.png f_0345.png
}

@test "a still may lie between frames" {
    shader a.glsl 'colour = vec4(iTime, 0, 0, 1);'
    canyon-render a.glsl --size 1x1 --fps 1 --t 0.2 -o a.png
    same "$(pixel a.png all)" "51 0 0"
}

@test "--t with a video says that it makes one frame" {
    run render --t 5 -o a.mkv
    contains "$output" "one frame"
    same "$(probe a.mkv stream=nb_read_frames)" 1
}

@test "spaces, %, #, :, accents and capitals are only names" {
    mkdir 'take %d ##'
    for name in '50%done.png' '100%.PNG' 'a%20dog %s%n.png' 'take#1.Jpg' 'take %d ##/été.png' \
        'pipe:1.MP4' 'é %04d.Mkv' '-a.gif'; do
        render --to 1f -o "$name"
        [[ -s ./$name ]]
    done
    same "$(find . -type f | wc -l)" 8
    render --to 2f -o '100% é:%02d.PNG'
    [[ -s '100% é:01.PNG' ]]
    canyon-render --join pipe:1.MP4 -o 'concat:é %d.mp4'
    same "$(probe 'concat:é %d.mp4' stream=nb_read_frames)" 1
}

@test "writing through a link replaces its target, which keeps its permissions" {
    echo old >target.mp4
    chmod 600 target.mp4
    ln -s target.mp4 link.mp4
    render --to 2f -o link.mp4
    [[ -L link.mp4 ]]
    same "$(stat -c %a target.mp4) $(probe target.mp4 stream=nb_read_frames)" "600 2"
}

@test "two runs in one folder do not collide" {
    counter a.glsl
    canyon-render a.glsl --size 16x8 --to 2 -o a.mkv 3>&- &
    canyon-render a.glsl --size 16x8 --to 2 -o a.mkv
    wait $!
    same "$(files) $(probe a.mkv stream=nb_read_frames)" "a.glsl a.mkv 60"
}
