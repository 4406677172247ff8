#!/usr/bin/env bats
# Video and numbered pictures as channels.
load helpers
load both_engines
load shaders
load video
load media

# counting FILE RATE [OPTION...]: 40 frames, of which frame n is the grey 6 n.
counting() {
    make_with "nullsrc=32x16:r=$2,format=gbrp,geq=r=6*N:g=6*N:b=6*N" -frames:v 40 "${@:3}" "$1"
}

# frames_seen ARGUMENT...: which of those each rendered frame shows.
frames_seen() {
    shows a.glsl 'vec2(.5)'
    canyon-render -q a.glsl --size 1x1 "$@" -o seen.mkv
    decode -i seen.mkv | od -An -v -tu1 -w3 | awk '{ print int($1 / 6 + .5) }' | xargs
}

@test "each frame is the right one, in any container, from any start, and in a loop" {
    local h264=(-c:v libx264 -pix_fmt yuv420p -crf 8 -g 9 -bf 3 -x264-params open-gop=1:scenecut=0)
    for file in a.mp4 a.mkv a.ts a.h264 a.avi a.flv; do
        counting $file 30000/1001 "${h264[@]}"
        same "$file $(frames_seen --channel 0=$file --fps 29.97 --from -2f --to 43f)" "$file 38 39 $(seq -s' ' 0 39) 0 1 2"
        same "$file $(frames_seen --channel 0=$file --fps 29.97 --from 17f --to 20f)" "$file 17 18 19"
    done
    counting a.webm 24
    same "$(frames_seen --channel 0=a.webm --fps 60 --to 11f)" "0 0 0 1 1 2 2 2 3 3 4"
    same "$(frames_seen --channel 0=a.webm --fps 2 --to 3)" "0 12 24 36 8 20"
}

@test "a video of uneven frames holds each until the next" {
    counting a.mkv 1000 -vf 'setpts=N*N*7' -vsync passthrough -c:v ffv1
    same "$(frames_seen --channel 0=a.mkv --fps 1000/7 --to 10f)" "0 1 1 1 2 2 2 2 2 3"
}

@test "a scene lasts as long as its clip, and knows its size and position" {
    counting a.mp4 20 -pix_fmt yuv420p
    same "$(frames_seen --channel 0=a.mp4 --fps 2)" "0 10 20 30"
    verdict b.glsl '//! channel 1 a.mp4' '' 'iChannelResolution[1] == vec3(32, 16, 1) && abs(iChannelTime[1] - .75) < 1e-5'
    canyon-render b.glsl --t 4.75 --size 1x1 -o out.png
    same "$(pixel out.png all)" "0 255 0"
}

@test "the colour matrix, the range and the rotation are the file's" {
    shows a.glsl uv
    for form in bt709:tv:yuv420p bt470bg:tv:yuv420p bt709:pc:yuv420p bt2020nc:tv:yuv444p10 bt470bg:tv:yuv422p; do
        IFS=: read -r matrix range pixels <<<"$form"
        make_with color=0xc83c28:16x16,format=rgb24 -frames:v 2 -c:v ffv1 -colorspace "$matrix" -color_range "$range" \
            -vf "scale=out_color_matrix=${matrix/bt2020nc/bt2020}:out_range=$range,format=$pixels" a.mkv
        near "$(colours a.glsl --channel 0=a.mkv)" "200 60 40" 2
    done

    make_with 'nullsrc=34x18,format=gbrp,geq=r=7*X:g=99:b=14*Y' -frames:v 1 even.png
    ffmpeg -nostdin -v error -i even.png -vf crop=33:17:0:0 odd.png \
        -vf format=yuv420p,crop=33:17:0:0:exact=1 -c:v ffv1 -chroma_sample_location center odd.mkv
    canyon-render a.glsl --channel 0=odd.mkv --size 33x17 -o got.png
    holds "$(pixel got.png odd.png | cut -d' ' -f1) > 42"

    make_with 'color=black:32x16,drawbox=w=8:h=8:c=white:t=fill' -frames:v 2 flat.mp4
    for angle in 0 90 180 270; do
        ffmpeg -nostdin -v error -y -display_rotation $angle -i flat.mp4 -c copy turned.mp4 2>/dev/null ||
            ffmpeg -nostdin -v error -y -i flat.mp4 -c copy -metadata:s:v rotate=$angle turned.mp4
        ffmpeg -nostdin -v error -y -i turned.mp4 -frames:v 1 wanted.png
        canyon-render a.glsl --channel 0=turned.mp4 --size "$(pixel wanted.png)" -o got.png
        holds "$(pixel got.png wanted.png | cut -d' ' -f2) <= 2"
    done
}

@test "numbered pictures play one to a frame, from the lowest number" {
    counting f_%03d.png 30 -start_number 7
    same "$(frames_seen --channel '0=f_###.png' --fps 12 --from 38f --to 42f)" "38 39 0 1"
    refuses 2 "the output is also an input" a.glsl --channel 0=f_%03d.png --to 1 -o f_%03d.png
    rm f_020.png
    refuses 2 "f_020.png: No such file" a.glsl --channel 0=f_%03d.png -o never.mp4
    refuses 2 "no file is named like g%d.png" a.glsl --channel 0=g%d.png -o never.mp4
}

@test "a still, a shard and feedback see the same frames as a whole run" {
    counting a.mp4 25 -pix_fmt yuv420p -g 12
    shader buffer.glsl 'colour = mix(texture(iChannel0, vec2(.5)), texture(iChannel1, vec2(.5)), .5);'
    printf '//! channel 0 a.mp4\n//! channel 1 A\n' >>buffer.glsl
    shows a.glsl uv
    printf '//! buffer A buffer.glsl\n//! channel 0 A\n' >>a.glsl
    canyon-render -q a.glsl --size 4x4 -o f%d.png
    canyon-render -q a.glsl --size 4x4 --t 33f -o still.png
    cmp still.png f33.png
    for shard in 1 2; do canyon-render -q a.glsl --size 4x4 --shard $shard/2 -o $shard.mkv; done
    command canyon-render --join 1.mkv 2.mkv -o joined.mkv
    same_frames joined.mkv f%d.png
    counting a.mp4 25 -pix_fmt yuv420p -crf 30
    refuses 2 "another version of the shaders or textures" a.glsl --size 4x4 --resume -o joined.mkv
}

@test "an empty, cut or damaged file is refused, and nothing leads out of a file" {
    once
    shows a.glsl uv
    make_with testsrc2=64x64:d=3 -g 5 -movflags +faststart whole.mp4
    ffmpeg -nostdin -v error -i whole.mp4 -c copy whole.mkv -c copy whole.ts
    for type in mp4 mkv; do
        head -c "$(($(wc -c <whole.$type) / 2))" whole.$type >cut.$type
        refuses 2 "cut.$type: " a.glsl --channel 0=cut.$type -o never.png
    done
    cp whole.mp4 zeroed.mp4
    dd if=/dev/zero of=zeroed.mp4 bs=1 seek=$(($(wc -c <whole.mp4) / 2)) count=2000 conv=notrunc status=none
    refuses 2 "zeroed.mp4: damaged" a.glsl --size 8x8 --channel 0=zeroed.mp4 -q -o never.mkv
    : >empty.mp4
    refuses 2 "empty.mp4: the file is empty" a.glsl --channel 0=empty.mp4 -o never.png
    mkfifo pipe.mp4
    refuses 2 "pipe.mp4: not a regular file" a.glsl --channel 0=pipe.mp4 -o never.png

    printf '#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nwhole.ts\n#EXT-X-ENDLIST\n' >list.m3u8
    printf 'ffconcat version 1.0\nfile whole.mp4\n' >list.mp4
    for list in list.m3u8 list.mp4; do
        ffprobe -v error $list
        refuses 2 "$list: holds no " a.glsl --channel 0=$list -o never.png
    done
    refuses 2 "concat:whole.ts: No such file" a.glsl --channel 0=concat:whole.ts -o never.png
    cp whole.ts subfile:a%d.ts
    canyon-render a.glsl --channel 0=subfile:a%d.ts --size 8x8 -o named.png
}

@test "recordings put end to end play in turn, and an AVI keeps its pauses" {
    counting one.ts 30 -pix_fmt yuv420p -c:v libx264 -crf 8 -g 9 -mpegts_flags initial_discontinuity
    cat one.ts one.ts >two.ts
    same "$(frames_seen --channel 0=two.ts --fps 2)" "0 15 30 5 20 35"
    counting a.avi 30 -vf "select='not(between(n,10,29))'" -vsync passthrough -frames:v 20 -pix_fmt yuv420p -c:v libx264 -crf 8
    same "$(frames_seen --channel 0=a.avi --fps 5)" "0 6 9 9 9 30 36"
}

@test "a clip that is only turned makes another job" {
    once
    counting a.mp4 30 -pix_fmt yuv420p
    shows a.glsl uv
    canyon-render -q a.glsl --channel 0=a.mp4 --size 4x4 --to 2f -o f%d.png
    ffmpeg -nostdin -v error -display_rotation 90 -i a.mp4 -c copy b.mp4 2>/dev/null ||
        ffmpeg -nostdin -v error -i a.mp4 -c copy -metadata:s:v rotate=90 b.mp4
    mv b.mp4 a.mp4
    refuses 2 "another version" a.glsl --channel 0=a.mp4 --size 4x4 --to 2f --resume -o f%d.png
}
