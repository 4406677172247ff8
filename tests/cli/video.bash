# For tests of what is written: scenes whose frames can be told apart, and FFmpeg's programs to read them back.

# counter FILE: a shader whose every frame is different, in every corner.
counter() {
    shader "$1" 'colour = vec4(fract(iTime * 0.37 + 0.01 * pixel.x), fract(iTime * 3.1), pixel.y / iResolution.y, 1);'
}

# probe FILE ENTRIES: ffprobe's values for them, on one line.
probe() {
    ffprobe -v error -count_frames -show_entries "$2" -of default=noprint_wrappers=1:nokey=1 "file:$1" | xargs
}

# decode ARGUMENT...: every frame that ffmpeg's input arguments give, as bytes of RGB.
decode() {
    ffmpeg -nostdin -v error "$@" -vsync passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -
}

# same_frames FILE FILE: either may be a sequence's pattern.
same_frames() {
    decode -i "$1" >"$BATS_TEST_TMPDIR/first"
    decode -i "$2" >"$BATS_TEST_TMPDIR/second"
    [[ -s $BATS_TEST_TMPDIR/first ]]
    cmp "$BATS_TEST_TMPDIR/first" "$BATS_TEST_TMPDIR/second"
}

is_faststart() {
    same "$(LC_ALL=C grep -aoE 'moov|mdat' "$1" | head -2 | xargs)" "moov mdat"
}

# files: every name here and below, hidden ones too.
files() {
    find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort | paste -sd ' '
}

# await COMMAND...: until it succeeds. The limit only keeps a broken test from hanging.
await() {
    local tries
    for ((tries = 0; tries < 6000; tries++)); do
        "$@" && return
        sleep 0.02
    done
    echo "never came true: $*" >&2
    return 1
}
