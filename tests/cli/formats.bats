#!/usr/bin/env bats
# Every format, decoded by FFmpeg's own programs.

load helpers
load video

# Eight patches 16 pixels wide, over black. Greys alone would hide a wrong matrix.
PATCHES="106 247 28 255 0 0 0 255 0 0 0 255 200 30 160 0 0 0 128 128 128 255 255 255"
TAGS=stream=codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries

patches() {
    shader patches.glsl "float levels[24] = float[](${PATCHES// /.,}.); int i = int(pixel.x) / 16 * 3;
        colour = vec4(levels[i], levels[i + 1], levels[i + 2], 255) / 255.0 * step(16.0, pixel.y);"
    canyon-render patches.glsl --size 128x32 "$@"
}

# shows_patches TOLERANCE FFMPEG-ARGUMENT...: in the middle of each, in the last frame.
shows_patches() {
    near "$(decode "${@:2}" | tail -c $((128 * 24 * 3)) | head -c $((128 * 3)) | od -An -v -tu1 -w48 |
        awk '{ print $25, $26, $27 }' | xargs)" "$PATCHES" "$1"
}

# video_is FILE TAGS TOLERANCE [OPTION]...
video_is() {
    patches --fps 29.97 --to 13f -o "$1" "${@:4}"
    same "$(probe "$1" "$TAGS,r_frame_rate,nb_read_frames")" "$2 30000/1001 13"
    shows_patches "$3" -i "$1"
}

@test "MP4 is H.264 in BT.709, with its index first" {
    video_is a.mp4 "h264 yuv420p tv bt709 iec61966-2-1 bt709" 2
    is_faststart a.mp4
}

@test "MKV is FFV1 in RGB" {
    video_is a.mkv "ffv1 bgr0 pc gbr iec61966-2-1 bt709" 0
}

@test "MOV is ProRes, with exact 10-bit levels" {
    video_is a.mov "prores yuv422p10le tv bt709 unknown bt709" 2
    same "$(ffmpeg -v error -i a.mov -frames:v 1 -f rawvideo - | od -An -v -tu2 -w32 |
        awk 'NR >= 6 && NR <= 8 { print $8 }' | xargs)" "64 504 940"
}

@test "a ProRes frame has only colour codes that ProRes defines" {
    patches --to 1f -o a.mov
    same "$(ffmpeg -v error -i a.mov -c copy -f rawvideo - | od -An -tu1 -j22 -N3 | xargs)" "1 2 1"
    LC_ALL=C grep -qaP 'colrnclc\x00\x01\x00\x0d\x00\x01' a.mov # the container still says sRGB
}

@test "H.265 has the tag that Apple's players want, also when joined" {
    for name in 1.mp4 2.mp4 1.mov 1.mkv; do patches --to 2f --codec libx265 --shard "${name%.*}/2" -o $name; done
    canyon-render --join 1.mp4 2.mp4 -o joined.mp4
    for name in 1.mp4 1.mov joined.mp4; do same "$(probe $name stream=codec_tag_string)" hvc1; done
    for name in 1.mkv joined.mp4; do shows_patches 3 -i $name; done
}

@test "H.264 past its largest level, in size or in rate, gets a remark" {
    remarks() { canyon-render --device 15 --size "$1" --fps "$2" -o a.mp4 2>&1 | grep -c "past H.264's largest level"; }
    same "$(remarks 8192x4352 120) $(remarks 8192x4354 1) $(remarks 3840x2160 600)" "0 1 1"
}

@test "WebM is VP9 in BT.709" {
    video_is a.webm "vp9 yuv420p tv bt709 iec61966-2-1 bt709" 2
}

@test "a solid green MP4 is within 2 levels in every pixel, even by FFmpeg's fast conversion" {
    shader green.glsl 'colour = vec4(106, 247, 28, 255) / 255.0;'
    canyon-render green.glsl --size 64x36 --to 13f -o a.mp4
    near "$(ffmpeg -v error -i a.mp4 -f rawvideo -pix_fmt rgb24 - | od -An -v -tu1 -w3 | sort -u | xargs)" "106 247 28" 2
}

@test "videos of one and two frames lose none" {
    for file in a.mp4 a.mkv a.mov a.webm a.gif; do
        for count in 1 2; do
            patches --fps 25 --to "${count}f" -o "$file"
            same "$(probe "$file" stream=nb_read_frames:format=duration)" "$count 0.0$((4 * count))0000"
        done
    done
}

@test "an MKV equals the PNG sequence exactly, at an odd size" {
    counter a.glsl
    canyon-render a.glsl --size 33x17 --to 13f -o a.mkv
    canyon-render a.glsl --size 33x17 --to 13f -o f_%04d.png
    same_frames a.mkv f_%04d.png
}

@test "the same job writes the same bytes" {
    for extension in mp4 mkv; do
        patches --to 3f -o "a.$extension"
        patches --to 3f -o "b.$extension"
        cmp "a.$extension" "b.$extension"
    done
}

@test "a GIF keeps flat colours, and its length at a rate that hundredths cannot hold" {
    patches --to 1 -o a.gif
    same "$(probe a.gif stream=nb_read_frames:format=duration)" "30 1.000000"
    shows_patches 0 -i a.gif
    same "$(files)" "a.gif patches.glsl"
}

@test "a GIF's one palette has the colours of every frame" {
    shader a.glsl 'colour = vec4(floor(pixel.x) * 4.0 + 1.0, 50 * iFrame + 3, 77, 255) / 255.0;'
    canyon-render a.glsl --size 50x4 --to 5f -o a.gif
    canyon-render a.glsl --size 50x4 --to 5f -o f_%d.png
    same_frames a.gif f_%d.png
}

@test "a GIF of more colours than its palette is close, and true on average" {
    shader a.glsl 'colour = vec4(pixel / 256.0, 0.5, 1);'
    canyon-render a.glsl --size 128x128 --to 1f -o a.gif
    canyon-render a.glsl --size 128x128 -o want.png
    ffmpeg -v error -i a.gif -pix_fmt rgb24 got.png -vf scale=8:8:flags=area -pix_fmt rgb24 got-small.png
    ffmpeg -v error -i want.png -vf scale=8:8:flags=area want-small.png
    # 255 squares of 8 by 8 colours are 42.7 dB; dither trades some of that for the average.
    holds "$(pixel got.png want.png | cut -d ' ' -f 1) >= 38"
    holds "$(pixel got-small.png want-small.png | cut -d ' ' -f 2) <= 1"
}

@test "in a GIF, still pixels stay still" {
    shader a.glsl 'colour = vec4(pixel / 64.0, pixel.x < 8.0 && pixel.y > 56.0 ? fract(iTime * 7.0) : 0.5, 1);'
    canyon-render a.glsl --size 64x64 --to 5f -o a.gif
    looks() { ffmpeg -v error -i a.gif -vf "crop=$1" -f framemd5 - | awk '!/^#/ { print $NF }' | sort -u | wc -l; }
    same "$(looks 8:8:0:0) $(looks 56:64:8:0) $(looks 64:56:0:8)" "5 1 1"
}

@test "-o - is Y4M, and nothing else goes to standard output" {
    patches --fps 29.97 --to 13f -o - >piped.y4m
    patches --fps 29.97 --to 13f -o named.y4m
    cmp piped.y4m named.y4m
    same "$(probe piped.y4m stream=pix_fmt,color_range,r_frame_rate,nb_read_frames)" "yuv420p tv 30000/1001 13"
    shows_patches 1 -colorspace bt709 -i piped.y4m
}

@test "Y4M holds BT.709's own figures for red" {
    shader red.glsl 'colour = vec4(1, 0, 0, 1);'
    same "$(canyon-render red.glsl --size 2x2 --to 1f -o - | tail -c 6 | od -An -tu1 | xargs)" "63 63 63 63 102 240"
}

@test "PNG and JPEG are sRGB" {
    patches -o a.png
    shows_patches 0 -i a.png
    grep -q sRGB a.png
    patches -o a.jpg
    shows_patches 2 -i a.jpg
    same "$(probe a.jpg frame_tags=ColorSpace)" 1
}

@test "a 16-bit PNG holds what 8 bits cannot" {
    shader a.glsl 'colour = vec4(1000.0 + 300.0 * floor(pixel.x), 40000.0 + floor(pixel.y), 65535, 65535) / 65535.0;'
    canyon-render a.glsl --size 5x3 --depth 16 -o a.png
    same "$(pixel a.png 0 0), $(pixel a.png 4 2)" "1000 40002 65535, 2200 40000 65535"
}

@test "a PNG of the longest rows and many chunks is whole" {
    shader a.glsl 'colour = vec4(floor(pixel), 7, 65535) / 65535.0;'
    canyon-render a.glsl --size 16384x100 --depth 16 -o a.png
    same "$(pixel a.png 16383 0)" "16383 99 7"
}

# floats FILE: an EXR's green, then its blue, then its red, one to a line.
floats() {
    ffmpeg -v error -i "$1" -f rawvideo - | od -An -v -tf4 -w4
}

@test "EXR is linear light, in every block of rows" {
    shader a.glsl 'colour = vec4(1, 0.5, pixel.y < 1.0 ? 0.25 : 0.0, 1);'
    canyon-render a.glsl --size 1x33 -o a.exr
    near "$(floats a.exr | sed -n '1p; 33p; 34p; 66p; 67p; 99p' | xargs)" "0.21404 0.21404 0 0.05088 1 1" 0.0001
    grep -q chromaticities a.exr
}

@test "an EXR holds the picture's values, whether its rows shrink or not" {
    shader a.glsl 'colour = vec4(pixel.y > 16.0 ? vec3(1, 0, 1) : fract(1e4 * sin(pixel.xyx * pixel.yyy)), 1);'
    canyon-render a.glsl --size 3x32 -o a.exr
    canyon-render a.glsl --size 3x32 --depth 16 -o a.png
    floats a.exr | tail -96 | awk '{ print 65535 * ($1 > 0.0031308 ? 1.055 * $1 ^ (1 / 2.4) - 0.055 : 12.92 * $1) }' >red
    near "$(xargs <red)" "$(ffmpeg -v error -i a.png -f rawvideo -pix_fmt rgb48le - | od -An -v -tu2 -w6 | awk '{ print $1 }' | xargs)" 2
}

@test "the canyon's EXR is not tone-mapped" {
    canyon-render --t 11.5 --size 32x18 -o a.exr
    holds "$(floats a.exr | sort -g | tail -1) > 1.5"
}

@test "--quality trades size for likeness" {
    shader a.glsl 'colour = vec4(0.5 + 0.5 * sin(pixel.x * pixel.y * 0.01));'
    canyon-render a.glsl --size 64x64 -o want.png
    for extension in jpg mp4 mov webm; do
        for quality in 0 100; do
            canyon-render a.glsl --size 64x64 --to 1f --quality $quality -o "$quality.$extension"
            decode -i "$quality.$extension" | ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 64x64 -i - $quality.png
        done
        holds "$(stat -c %s "0.$extension") < $(stat -c %s "100.$extension")"
        holds "$(pixel 0.png want.png | cut -d ' ' -f 1) + 3 < $(pixel 100.png want.png | cut -d ' ' -f 1)"
    done
}

@test "--codec picks another encoder, and its colours are true" {
    video_is a.mkv "h264 yuv420p tv bt709 iec61966-2-1 bt709" 2 --codec libx264
    for choice in mpeg4.mp4 mjpeg.mov libvpx.webm utvideo.mkv; do
        patches --to 2f --codec "${choice%.*}" -o "$choice"
        shows_patches 2 -i "$choice"
    done
}

@test "a sheet's cells are the frames at the cells' size, each above its time" {
    counter a.glsl
    canyon-render a.glsl --from 1 --to 3 --size 206x103 --sheet --grid 2x2 -o sheet.png
    same "$(pixel sheet.png)" 206x128
    canyon-render a.glsl --t 2.5 --size 100x50 -o last.png
    cmp <(decode -i sheet.png -vf crop=100:50:104:65) <(decode -i last.png)
    same "$(decode -i sheet.png -vf crop=30:7:104:117 | od -An -v -tu1 -w3 |
        awk '{ printf "%s%s", $1 == 255 ? "#" : ".", NR % 30 ? "" : "\n" }')" "\
.###........#####..###........
#...#.......#.....#...#.......
....#.......####..#...#..####.
...#............#.#...#.#.....
..#.............#.#...#..###..
.#.....##...#...#.#...#.....#.
#####..##....###...###..####.."
}

@test "a sheet of fewer frames than cells shows each once" {
    counter a.glsl
    canyon-render a.glsl --to 3f --size 206x103 --sheet --grid 2x5 -o sheet.jpg
    same "$(pixel sheet.jpg)" 206x128
}
