# For tests of media files, which FFmpeg's and ImageMagick's programs make and read back.

make_with() { ffmpeg -nostdin -v error -y -f lavfi -i "$@"; }

# rgba FILE X Y [FFMPEG_OPTION...]: a pixel of a picture or of a video's first frame.
rgba() {
    ffmpeg -nostdin -v error "${@:4}" -i "$1" -frames:v 1 -sws_flags accurate_rnd+full_chroma_int \
        -vf "format=rgba,crop=1:1:$2:$3" -f rawvideo - | od -An -tu1 | xargs
}

# shows FILE COORDINATES: a shader whose colour is channel 0 there.
shows() { shader "$1" "vec2 uv = pixel / iResolution.xy; colour = texture(iChannel0, $2);"; }

# samples FILE [RATE]: its left channel from time 0, as a number on each line.
samples() {
    ffmpeg -nostdin -v error -i "$1" -map 0:a -af "pan=mono|c0=c0,aresample=${2:-44100}" -f f32le - | od -An -v -tf4 -w4
}
