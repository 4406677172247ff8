#!/usr/bin/env bats
# --shard, --join and --resume.

load helpers
load video

JOB=(../a.glsl --size 32x16)

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
    counter ../a.glsl
}

teardown() {
    [[ -z ${running-} ]] || { kill -9 "$running" && wait "$running"; } 2>/dev/null || true
}

render() {
    canyon-render "${JOB[@]}" "$@"
}

# shards EXTENSION OPTION...: 1.EXTENSION to 3.EXTENSION.
shards() {
    for i in 1 2 3; do render --shard $i/3 -o "$i.$1" "${@:2}"; done
}

# A picture that depends on every frame before it.
use_feedback() {
    cat >../a.json <<'END'
{"renderpass": [
  {"type": "image", "name": "Image", "inputs": [{"channel": 0, "id": "4dXGR8", "type": "buffer"}],
   "code": "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }"},
  {"type": "buffer", "name": "Buffer A", "inputs": [{"channel": 0, "id": "4dXGR8", "type": "buffer"}],
   "outputs": [{"channel": 0, "id": "4dXGR8"}],
   "code": "void mainImage(out vec4 c, vec2 p) { c = fract(texelFetch(iChannel0, ivec2(p), 0) + p.xyxy * 0.013); }"}
]}
END
    JOB=(../a.json --size 32x16)
}

# kill_when FILE OPTION...: starts an endless job, and kills it outright once the file is there.
kill_when() {
    canyon-render "${JOB[@]}" --to 100000 "${@:2}" 3>&- &
    running=$!
    await test -e "$1"
    kill -9 "$running"
    wait "$running" || same $? 137
    running=
}

# zero FILE OFFSET COUNT: overwrites that many bytes.
zero() { dd if=/dev/zero of="$1" bs=1 seek="$2" count="$3" conv=notrunc status=none; }

size() { stat -c %s "$1"; }

# as_other_release FILE: a video as 0.1.0 stamps it, from shaders of other text.
as_other_release() {
    local comment
    comment=$(ffprobe -v error -show_entries format_tags=comment -of default=nw=1:nk=1 "$1")
    ffmpeg -v error -i "$1" -c copy -metadata comment="$(sed '/^checksum=/d; s/sources=/&0/' <<<"$comment")" "../$1"
    mv "../$1" "$1"
}

@test "shards of a sequence are the files of one run" {
    mkdir whole split
    render --from 5f --to 15f -o whole/%02d.png
    render --from 5f --to 15f --shard 2/3 -o split/%02d.png
    same "$(cd split && files)" "08.png 09.png 10.png"
    for i in 1 3; do render --from 5f --to 15f --shard $i/3 -o split/%02d.png; done
    diff -r whole split
}

@test "joined MKV shards decode as one run, in whatever order they are named" {
    shards mkv --from -5f --to 20f
    canyon-render --join 3.mkv 1.mkv 2.mkv -o joined.mkv
    render --from -5f --to 20f -o whole.mkv
    same_frames joined.mkv whole.mkv
}

@test "so do those of a shader with feedback" {
    use_feedback
    shards mkv --to 20f
    canyon-render --join 2.mkv 3.mkv 1.mkv -o joined.mkv
    render --to 20f -o whole.mkv
    same_frames joined.mkv whole.mkv
}

@test "joined MP4 shards have every frame, evenly spaced, and are tagged like one run" {
    local tags=stream=profile,pix_fmt,color_range,color_space,color_transfer,color_primaries,chroma_location
    tags+=,r_frame_rate,avg_frame_rate,start_time,duration,nb_read_frames:format_tags
    for count in 4 41; do # four frames make shards of one, which are stored in order, beside one of two
        shards mp4 --fps 29.97 --to ${count}f
        canyon-render --join 2.mp4 1.mp4 3.mp4 -o joined.mp4
        same "$(probe joined.mp4 frame=pts)" "$(seq 0 1001 $((1001 * (count - 1))) | xargs)"
        cmp <(decode -i joined.mp4) <(for i in 1 2 3; do decode -i $i.mp4; done)
        render --fps 29.97 --to ${count}f -o whole.mp4
        same "$(probe joined.mp4 $tags | sed 's/checksum=[^ ]*//')" "$(probe whole.mp4 $tags | sed 's/checksum=[^ ]*//')"
        is_faststart joined.mp4
    done
}

@test "MOV and WebM shards join, as do frames stored out of order in an MKV" {
    for choice in prores_ks.mov libvpx-vp9.webm libx264.mkv; do
        extension=${choice#*.}
        shards "$extension" --to 20f --codec "${choice%.*}"
        canyon-render --join {3,2,1}."$extension" -o "$choice"
        cmp <(decode -i "$choice") <(for i in 1 2 3; do decode -i "$i.$extension"; done)
        same "$(probe "$choice" stream=color_space,r_frame_rate,nb_read_frames)" "bt709 30/1 20"
    done
}

@test "ranges made with --from and --to join, and the result joins again" {
    for i in 0 1 2; do render --from $i --to $((i + 1)) --fps 3 -o $i.mkv; done
    canyon-render --join 1.mkv 0.mkv -o first.mkv
    canyon-render --join first.mkv 2.mkv -o joined.mkv
    render --to 3 --fps 3 -o whole.mkv
    same_frames joined.mkv whole.mkv
}

@test "--join refuses a gap anywhere, and an overlap" {
    shards mkv --to 9f
    refuses 2 "frames 3 to 5 are missing before 3.mkv" --join 1.mkv 3.mkv -o a.mkv
    refuses 2 "frames 0 to 2 are missing before 2.mkv" --join 2.mkv 3.mkv -o a.mkv
    refuses 2 "frames 6 to 8 are missing after 2.mkv" --join 1.mkv 2.mkv -o a.mkv
    refuses 2 "overlap: frame 3 is in both" --join 1.mkv 2.mkv 2.mkv 3.mkv -o a.mkv
}

@test "--join refuses parts of different jobs" {
    render --to 4f --shard 1/2 -o 1.mp4
    for option in "--fps 25" "--quality 90" "--samples 2"; do
        # shellcheck disable=SC2086 # an option and its value
        render --to 4f --shard 2/2 $option -o 2.mp4
        refuses 2 "$option" --join 1.mp4 2.mp4 -o a.mp4
    done
    shader ../a.glsl 'colour = vec4(1);'
    render --to 4f --shard 2/2 -o 2.mp4
    refuses 2 "another version of the shaders" --join 1.mp4 2.mp4 -o a.mp4
}

@test "--join refuses what is not a whole part of ours" {
    render --to 1 -o 1.mkv
    ffmpeg -v error -i 1.mkv -map_metadata -1 -c copy foreign.mkv
    head -c $(($(stat -c %s 1.mkv) * 3 / 4)) 1.mkv >cut.mkv
    echo text >text.mkv
    ffmpeg -v error -i 1.mkv -metadata comment=$'[canyon-render]\nversion=2\n' -c copy later.mkv
    refuses 2 "foreign.mkv: not made by canyon-render" --join foreign.mkv -o a.mkv
    refuses 2 "of its 30 frames" --join cut.mkv -o a.mkv
    refuses 2 "text.mkv: cannot be read as a video" --join text.mkv -o a.mkv
    refuses 2 "No such file" --join absent.mkv -o a.mkv
    refuses 2 "a later release" --join later.mkv -o a.mkv
    refuses 2 "must be .mp4 too" --join 1.mkv -o a.mp4
    refuses 2 "the output is also an input" --join 1.mkv -o ./1.mkv
    refuses 2 "can be joined" --join 1.mkv -o a.gif
    refuses 2 "name the parts" --join -o a.mkv
    refuses 3 "create its folder" --join 1.mkv -o absent/a.mkv
}

@test "--join refuses a part with zeroed bytes inside it" {
    for extension in mp4 mkv mov webm; do
        render --to 30f -o whole.$extension
        cp whole.$extension part.$extension
        zero part.$extension $(($(size part.$extension) - 400)) 4
        refuses 2 "part.$extension: damaged" --join part.$extension -o a.$extension

        cp whole.$extension part.$extension
        zero part.$extension "$(grep -aob checksum= part.$extension | tail -1 | cut -d: -f1)" 18
        refuses 2 "part.$extension: " --join part.$extension -o a.$extension
    done
}

@test "a video's checksum is the CRC-32 that the manual describes" {
    canyon-render "$FIXTURES/0.1.0/static.glsl" --size 320x240 --to 4f -o a.mkv
    holds "$(size a.mkv) > 2 * 256 * 1024" # longer than what is read at once
    crc=$(LC_ALL=C sed 's/^checksum=.\{8\}/checksum=00000000/' a.mkv | gzip -1 | tail -c 8 | od -An -N4 -tx4 | xargs)
    contains "$(probe a.mkv format_tags)" "checksum=$crc "
}

@test "a built-in scene's job outlives an edit of its shaders, and a file of that name does not" {
    for i in 1 2; do canyon-render primer --size 16x8 --to 2f --shard $i/2 -o $i.mkv; done
    as_other_release 1.mkv
    canyon-render --join 1.mkv 2.mkv -o joined.mkv
    run canyon-render primer --size 16x8 --to 2f --shard 1/2 --resume -o 1.mkv
    contains "$status $output" "0 canyon-render: resuming: 1 of 1 frames"

    counter primer
    local job=(./primer --size 16x8 --to 2f)
    canyon-render "${job[@]}" --shard 1/2 -o 1.mkv
    canyon-render "${job[@]}" --shard 1/2 -o %d.png
    refuses 2 "another version" --join 1.mkv 2.mkv -o a.mkv
    refuses 2 "another version" primer --size 16x8 --to 2f --resume -o %d.png
    shader primer 'colour = vec4(1);'
    canyon-render "${job[@]}" --shard 2/2 --resume -o 3.mkv
    refuses 2 "another version" --join 1.mkv 3.mkv -o a.mkv
    refuses 2 "another version" "${job[@]}" --resume -o %d.png
}

@test "a built-in scene's textures are still part of its job" {
    local job=(primer --channel "0=t.png" --size 16x8 --to 2f)
    cp "$FIXTURES/0.1.0/sequence/0.png" t.png
    canyon-render "${job[@]}" --shard 1/2 -o %d.png
    cp "$FIXTURES/0.1.0/sequence/1.png" t.png
    refuses 2 "another version" "${job[@]}" --resume -o %d.png
}

@test "shards in the first version of the format still join" {
    render --to 2f -o plain.mkv
    for first in 0 2; do
        ffmpeg -v error -i plain.mkv -c copy -metadata comment="[canyon-render]
version=1
Software=canyon-render 0.$first
canyon-render:arguments=a.glsl --fps 30 --size 32x16
canyon-render:sources=1234
rate=30;1;
frames=$first;2;
whole=0;4;" $first.mkv
    done
    canyon-render --join 2.mkv 0.mkv -o joined.mkv
    same "$(probe joined.mkv stream=nb_read_frames)" 4
}

@test "--resume renders only the frames of a sequence that are missing or cut short" {
    for extension in png jpg exr; do
        mkdir $extension
        render --to 5f -o $extension/%d.$extension
        mv $extension/1.$extension $extension/4.$extension .
        head -c -5 4.$extension >$extension/4.$extension
        before=$(stat -c %i $extension/{0,2,3}.$extension)
        run render --to 5f --resume -o $extension/%d.$extension
        contains "$output" "3 of 5 frames"
        same "$(stat -c %i $extension/{0,2,3}.$extension)" "$before"
        cmp 1.$extension $extension/1.$extension
        cmp 4.$extension $extension/4.$extension
        refuses 2 "made with other settings" "${JOB[@]}" --to 9f --samples 2 --resume -o $extension/%d.$extension
    done
}

@test "--resume renders again the frames that a power cut left empty, short or zeroed" {
    for extension in png jpg exr; do
        mkdir whole
        render --to 9f -o whole/%d.$extension
        cp -r whole cut
        truncate -s 0 cut/{0,4}.$extension
        truncate -s 3 cut/1.$extension
        truncate -s 40 cut/{2,5}.$extension
        truncate -s $(($(grep -aob sources cut/3.$extension | cut -d: -f1) + 20)) cut/3.$extension
        truncate -s 4096 cut/{4,5}.$extension
        zero cut/6.$extension $(($(size cut/6.$extension) - 20)) 20
        run render --to 9f --resume -o cut/%d.$extension
        contains "$output" "2 of 9 frames"
        diff -r whole cut
        rm -r whole cut
    done
}

@test "--resume takes no stranger's file for a remnant, however short" {
    for extension in png jpg exr mp4 mkv; do
        echo me >a.$extension
        refuses 2 "remove it" "${JOB[@]}" --t 0 --resume -o a.$extension
        ffmpeg -v error -y -f lavfi -i testsrc=size=16x16 -frames:v 1 a.$extension
        refuses 2 "remove it" "${JOB[@]}" --t 0 --resume -o a.$extension
        truncate -s -10 a.$extension
        truncate -s +4096 a.$extension
        refuses 2 "remove it" "${JOB[@]}" --t 0 --resume -o a.$extension
    done
}

@test "--resume renders again the parts of a video that are empty, short or zeroed" {
    for extension in mp4 mkv; do
        render --fps 5 --to 12 --resume -o whole.$extension
        mkdir a.$extension.parts
        part=a.$extension.parts/0000
        for i in 3 4 5; do render --fps 5 --from ${i}0f --to $((i + 1))0f -o "$part${i}0.$extension"; done
        truncate -s 0 "${part}00.$extension" a.$extension
        truncate -s 4096 "${part}10.$extension"
        head -c 100 whole.$extension >"${part}20.$extension"
        truncate -s -200 "${part}30.$extension"
        zero "${part}40.$extension" $(($(size "${part}40.$extension") - 200)) 4
        run render --fps 5 --to 12 --resume -o a.$extension
        contains "$output" "10 of 60 frames"
        cmp a.$extension whole.$extension

        zero a.$extension $(($(size a.$extension) - 2000)) 4
        refuses 2 "damaged or edited" "${JOB[@]}" --fps 5 --to 12 --resume -o a.$extension
    done
    same "$(files)" "a.mkv a.mp4 whole.mkv whole.mp4"
}

@test "--resume refuses a shard of a sequence whose other shards are of another job" {
    render --to 300f --shard 2/3 --resume -o %d.png
    shader ../a.glsl 'colour = vec4(1);'
    refuses 2 "100.png: made from another version" "${JOB[@]}" --to 300f --shard 1/3 --resume -o %d.png
    refuses 2 "100.png: made from another version" "${JOB[@]}" --to 300f --shard 300/300 --resume -o %d.png

    # One frame of a hundred is enough, if it is the shard's neighbour.
    render --to 199f --from 100f -o %d.png
    refuses 2 "199.png: made from another version" "${JOB[@]}" --to 300f --shard 201/300 --resume -o %d.png
}

@test "of two shards of different jobs that run at once, the later to finish fails" {
    canyon-render "${JOB[@]}" --to 2000f --shard 1/2 --resume -o %d.png 2>../errors 3>&- &
    running=$!
    until [[ -e 0.png ]]; do kill -0 "$running"; done
    kill -STOP "$running"
    [[ ! -e 999.png ]] || skip "the shard finished before it could be stopped"
    render --samples 2 --t 1000f -o %d.png
    kill -CONT "$running"
    wait "$running" || status=$?
    running=
    contains "$status $(<../errors)" "2 canyon-render: --resume: 1000.png: made with other settings"
}

@test "a run says when it leaves another job's frames under its pattern" {
    render --to 4f -o %d.png
    touch 5.png 99999999999999999.png
    mkfifo 6.png
    same "$(render --to 2f -o %d.png 2>&1)" ""
    shader ../a.glsl 'colour = vec4(1);'
    run render --to 2f -o %d.png
    contains "$status $output" "0 canyon-render: %d.png also matches files that are not of this job, such as 2.png"
    run render --to 2f --resume -o %d.png
    contains "$output" "such as 2.png"
    same "$status $(render --to 4f -o %d.png 2>&1)" "0 "
}

@test "--resume keeps frames from another driver" {
    MESA_GL_VERSION_OVERRIDE=4.6 render --device software --to 1f -o %d.png
    grep -q '4\.6 (Core' 0.png
    run render --to 2f --resume -o %d.png
    contains "$output" "1 of 2 frames"
}

@test "--resume mixes nothing else into a sequence" {
    render --to 2f -o %d.png
    refuses 2 "--depth 16" "${JOB[@]}" --to 3f --depth 16 --resume -o %d.png
    cp 0.png 2.png
    refuses 2 "2.png: made with other settings" "${JOB[@]}" --to 3f --resume -o %d.png
    for extension in png jpg exr; do
        ffmpeg -v error -i 0.png f0.$extension
        refuses 2 "not made by canyon-render" "${JOB[@]}" --to 3f --resume -o f%d.$extension
    done
    shader ../a.glsl 'colour = vec4(1);'
    refuses 2 "another version of the shaders" "${JOB[@]}" --to 2f --resume -o %d.png
}

@test "a killed sequence has only whole frames, and resumes to those of an unbroken one" {
    use_feedback
    mkdir killed whole
    kill_when killed/5.png --resume -o killed/%d.png
    count=$(($(find killed -name '*.png' -printf '%f\n' | sort -n | tail -1 | tr -dc 0-9) + 5))
    render --to ${count}f --resume -o killed/%d.png
    render --to ${count}f -o whole/%d.png
    diff -r -x '.*.tmp' killed whole
}

@test "a killed video resumes to the frames of an unbroken one, and leaves nothing else" {
    use_feedback
    kill_when a.mkv.parts/000060.mkv --resume -o a.mkv
    [[ ! -e a.mkv ]]
    parts=(a.mkv.parts/*.mkv)
    seconds=$((2 * ${#parts[@]} + 3))
    run render --to $seconds --resume -o a.mkv
    contains "$output" "$((60 * ${#parts[@]})) of $((30 * seconds)) frames"
    render --to $seconds -o whole.mkv
    same_frames a.mkv whole.mkv
    same "$(files)" "a.mkv whole.mkv"
}

@test "a resumed MP4 is the same file however it was stopped, and is made only once" {
    kill_when a.mp4.parts/000060.mp4 --resume -o a.mp4
    parts=(a.mp4.parts/*.mp4)
    seconds=$((2 * ${#parts[@]} + 1))
    rm "${parts[0]}"
    render --to $seconds --resume -o a.mp4
    render --to $seconds --resume -o unbroken.mp4
    cmp a.mp4 unbroken.mp4
    same "$(probe a.mp4 stream=color_space,nb_read_frames)" "bt709 $((30 * seconds))"
    is_faststart a.mp4

    before=$(stat -c %i a.mp4)
    render --to $seconds --resume -o a.mp4
    same "$(stat -c %i a.mp4) $(files)" "$before a.mp4 unbroken.mp4"
}

@test "--resume leaves alone every video and part that is not its own" {
    render --to 2f -o a.mkv
    refuses 2 "holds another range" "${JOB[@]}" --to 1f --resume -o a.mkv
    refuses 2 "made with other settings" "${JOB[@]}" --to 2f --fps 25 --resume -o a.mkv
    echo precious >b.mkv
    refuses 2 "remove it, or write elsewhere" "${JOB[@]}" --to 2f --resume -o b.mkv

    mkdir c.mkv.parts
    mv a.mkv c.mkv.parts/000000.mkv
    mv b.mkv c.mkv.parts/notes.mkv
    refuses 2 "000000.mkv: made with other settings" "${JOB[@]}" --to 2f --fps 25 --resume -o c.mkv
    render --to 5f --resume -o c.mkv
    same "$(files) $(probe c.mkv stream=nb_read_frames)" "c.mkv c.mkv.parts c.mkv.parts/notes.mkv 5"
}

@test "two runs cannot resume one video at once" {
    canyon-render "${JOB[@]}" --to 100000 --resume -o a.mkv 3>&- &
    running=$!
    await test -e a.mkv.parts/000000.mkv
    kill -STOP "$running"
    run render --resume -o a.mkv
    contains "$status $output" "3 canyon-render: a.mkv.parts: another run"

    # NFS shares a lock between machines only if it is on a regular file that is open for writing.
    info=$(grep -l '^lock:.*WRITE' /proc/"$running"/fdinfo/*)
    same "$(stat -c %A "${info/fdinfo/fd}") $(stat -Lc %F "${info/fdinfo/fd}")" "lrwx------ regular empty file"
}

@test "resumed shards join" {
    shards mp4 --to 7 --resume
    canyon-render --join {1,2,3}.mp4 -o a.mp4
    same "$(probe a.mp4 frame=pts)" "$(seq 0 512 $((512 * 209)) | xargs)"
}
