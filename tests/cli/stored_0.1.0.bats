#!/usr/bin/env bats
# What users stored with release 0.1.0. That release wrote tests/fixtures/0.1.0, so never make those files again.

load helpers
load video

setup() {
    cp -r "$FIXTURES/0.1.0" "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

frame_count() { ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$1"; }

# frame_sums FILE...: a checksum of each decoded frame.
frame_sums() {
    for file; do ffmpeg -v error -i "$file" -f framemd5 - | awk '!/^#/ { print $NF }'; done
}

@test "its goldens pass" {
    run canyon-render --check golden
    same "${lines[-1]}" "5 passed"
    same "$status" 0
}

@test "its video parts join, frame for frame" {
    for extension in mp4 mkv mov webm; do
        canyon-render --join parts/*."$extension" -o "joined.$extension"
        same "$(frame_sums "joined.$extension")" "$(frame_sums parts/*."$extension")"
        same "$(frame_count "joined.$extension")" 6
    done
}

@test "its half-finished videos are finished, from the parts that are there" {
    local -A jobs=([comet.mkv]="comet.glsl --size 32x16" [static.mp4]="static.glsl --size 32x16"
        [canyon.mp4]="canyon --size 32x18")
    for video in "${!jobs[@]}"; do
        kept=$(frame_sums "resumable/$video.parts"/0*)
        read -ra job <<<"${jobs[$video]}"
        run canyon-render "${job[@]}" --fps 5 --to 10 --resume -o "resumable/$video"
        contains "$output" "$(wc -l <<<"$kept") of 50 frames are already there"
        same "$status" 0
        same "$(frame_count "resumable/$video")" 50
        contains "$(frame_sums "resumable/$video")" "$kept"
    done
    canyon-render comet.glsl --size 32x16 --fps 5 --to 10 --device software -o whole.mkv
    same_frames resumable/comet.mkv whole.mkv
}

@test "its half-finished sequences are finished" {
    for extension in png jpg exr; do
        run canyon-render static.glsl --size 32x16 --to 4f --resume -o "sequence/%d.$extension"
        contains "$output" "2 of 4 frames are already there"
        same "$status" 0
        cmp "sequence/1.$extension" "$FIXTURES/0.1.0/sequence/1.$extension"
        [[ -s sequence/3.$extension ]]
    done
}
