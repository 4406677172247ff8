#!/usr/bin/env bats
# Audio channels, the Sound pass, and tracks.
load helpers
load both_engines
load shaders
load video
load media

# rows FILE TIME [ARGUMENT...]: draws the spectrum as row 1 of out.png, and the wave as row 0.
rows() {
    shader rows.glsl 'colour = texelFetch(iChannel0, ivec2(pixel), 0);'
    canyon-render rows.glsl --channel "0=$1" --t "$2" --size 512x2 "${@:3}" -o out.png
}

# sings FILE EXPRESSION: a Sound pass.
sings() { echo "vec2 mainSound(int n, float time) { return $2; }" >"$1"; }

@test "the spectrum and the wave of a tone are those worked out by hand" {
    # On bin 64 exactly, a Blackman window leaves a sine of amplitude A as 0.21 A there, 0.125 A beside it and 0.02 A
    # next to those. For A = 0.1, 255 / 70 (20 log10 of each + 100) is 242.05, 225.63 and 167.64.
    make_with 'aevalsrc=0.2*sin(2*PI*64*n/2048)|0:s=44100:d=3' -c:a pcm_f32le tone.wav
    rows tone.wav 2
    same "$(for x in {60..68}; do pixel out.png "$x" 1; done | xargs)" \
        "0 0 0 0 0 0 167 0 0 225 0 0 242 0 0 225 0 0 167 0 0 0 0 0 0 0 0"
    # The wave starts 2048 samples before 88200, which is 8 samples into a period of 32.
    same "$(row out.png 0 8)" "140 140 139 138 137 135 132 130"

    # Nothing has played at time 0, and the smoothing takes a while to rise.
    rows tone.wav 0
    same "$(pixel out.png all | sort | xargs)" "0 0 0 128 0 0"
    rows tone.wav 0.1
    holds "$(pixel out.png 64 1 | cut -d' ' -f1) < 235"
}

@test "any format, rate and number of channels sounds the same" {
    once
    for form in a.flac:44100:1 a.wav:96000:2 a.mp3:48000:2 a.ogg:44100:1 a.m4a:44100:2 a.opus:48000:2; do
        IFS=: read -r file rate channels <<<"$form"
        local unscaled=() # LAME turns the volume down at a constant bit rate
        [[ $file != *.mp3 ]] || unscaled=(-q:a 2)
        make_with "aevalsrc=0.1*sin(2*PI*1378.125*t):c=${channels}c:s=$rate:d=2" "${unscaled[@]}" "$file"
        rows "$file" 1.5
        echo "$file" && near "$(pixel out.png 64 1)" "242 0 0" 1
    done
}

@test "a frame hears the same at any rate, from any start, and after the song loops" {
    make_with 'anoisesrc=d=2:r=44100:seed=1,tremolo=d=1' a.flac
    rows a.flac 0 && canyon-render -q rows.glsl --channel 0=a.flac --size 512x2 --fps 10 --to 4 -o f%d.png
    for time in 1.9 2.1 3.9; do
        rows a.flac $time --fps 60
        same "$(pixel out.png "f${time/./}.png")" "999.00 0 0.0000"
    done
    rows a.flac 2003.9
    same "$(pixel out.png f39.png)" "999.00 0 0.0000"
}

@test "with no file, the made-up signal stands in" {
    passes "$(pass image 'colour = texelFetch(iChannel0, ivec2(pixel), 0); colour.g = iChannelTime[0] / 255.;' 0 \
        "$(input 0 musicstream 1 '"filepath": "https://soundcloud.com/a/b"')")" >a.json
    canyon-render -q a.json --stand-ins --t 2 --size 512x2 -o out.png
    # 255 / 16 for the beat, and 255 e^(-300 / 512) (0.75 + 0.25 sin 1026) = 140.6.
    same "$(pixel out.png 0 1) / $(pixel out.png 100 1)" "15 12 0 / 140 12 0"
    make_with anullsrc=d=3 silence.wav
    canyon-render a.json --audio silence.wav --t 2 --size 512x2 -o out.png
    same "$(pixel out.png all | sort | xargs)" "0 2 0 128 2 0"
}

@test "the Sound pass gives a .wav file, or a video's track" {
    sings sound.glsl 'vec2(n == 300000 ? 7. : time / 10., -.5)'
    shader a.glsl 'colour = vec4(1);'
    echo '//! sound sound.glsl' >>a.glsl
    canyon-render -q a.glsl --from 6 --to 7 -o a.wav
    same "$(probe a.wav stream=sample_rate,channels,duration_ts)" "44100 2 44100"
    near "$(samples a.wav | sed -n '1p;35400,35402p;$p' | xargs)" "0.6 0.68027 1 0.68027 0.7" 0.0001

    passes "$(pass image 'colour = vec4(1);')" '{"type": "common", "code": "vec2 mainSound(float t) { return vec2(.25); }"}' \
        '{"type": "sound", "code": ""}' >a.json
    canyon-render -q a.json --size 2x2 --from 179.5 --to 180.5 -o a.mkv
    same "$(samples a.mkv | uniq -c | xargs)" "22050 0.25 22050 0"
    canyon-render -q a.json --size 2x2 --to 1 --audio none -o a.mkv
    same "$(probe a.mkv stream=codec_type)" video

    sings sound.glsl 'vec2(gain)'
    echo '//! param float gain = 1' >>sound.glsl
    refuses 2 "gain cannot have keys: the Sound pass reads it" a.glsl --set gain@0=0 --set gain@1=1 -o never.wav

    sings sound.glsl 'vec3(0)'
    canyon-render a.glsl --size 2x2 -o unheard.png
    run canyon-render a.glsl -o never.wav
    same "$status ${lines[0]:0:13}" "2 sound.glsl:1:"
}

# seconds_of_click FILE: when its loudest sample is played.
seconds_of_click() {
    ffmpeg -nostdin -v error -i "$1" -map 0:a -af 'pan=mono|c0=c0,aresample=44100:async=1:first_pts=0:min_hard_comp=0.002' -f f32le - |
        od -An -v -tf4 -w4 | awk '$1 > most { most = $1; at = NR } END { print (at - 1) / 44100 }'
}

seconds_of_flash() {
    ffmpeg -nostdin -i "$1" -vf blackdetect=d=0 -f null - 2>&1 | grep -om1 'black_end:[0-9.]*' | cut -d: -f2
}

@test "a click is in step with a flash in every container: whole, joined and resumed" {
    once
    make_with 'aevalsrc=between(t\,1.5\,1.5005)*0.9:s=44100:d=4' click.flac
    shader a.glsl 'colour = vec4(iFrame == 45);'
    local job=(-q a.glsl --size 16x16 --audio click.flac --from 0.5 --to 3)
    for type in mp4 mkv mov webm; do
        canyon-render "${job[@]}" -o whole.$type
        canyon-render "${job[@]}" --resume -o resumed.$type
        for shard in 1 2 3; do canyon-render "${job[@]}" --shard $shard/3 -o $shard.$type; done
        command canyon-render --join {1,2,3}.$type -o joined.$type
        for file in {whole,resumed,joined}.$type; do
            echo "$file"
            near "$(seconds_of_click "$file")" "$(seconds_of_flash "$file")" 0.003
            near "$(seconds_of_flash "$file")" 1 0.033
        done
    done
}

@test "joined sound has no gap or click, though its parts were other ranges" {
    once
    make_with 'aevalsrc=0.5*sin(2*PI*440*t):s=48000:d=5' -c:a pcm_f32le tone.wav
    shader a.glsl 'colour = vec4(1);'
    for type in mp4 mkv mov webm; do
        for range in 0:7 7:8 8:61 61:120; do
            canyon-render -q a.glsl --size 16x16 --fps 29.97 --audio tone.wav --from "${range%:*}f" --to "${range#*:}f" -o "part$range.$type"
        done
        command canyon-render --join part*.$type -o joined.$type
        read -r count worst < <(samples joined.$type 48000 | awk 'NR > 500 && NR <= 192192 {
            error = ($1 - 0.5 * sin(2 * 3.14159265358979 * 440 * (NR - 1) / 48000)) ^ 2; if (error > worst) worst = error
        } END { print NR, sqrt(worst) }')
        holds "$count >= 192192 && $count < 192192 + 1024 && $worst < 0.02"
    done
}

@test "an audio channel is the track, sets the length, and is part of the job" {
    once
    make_with sine=d=0.5 a.flac
    make_with sine=880:d=0.5 b.flac
    shows a.glsl uv
    canyon-render -q a.glsl --channel 0=a.flac --size 8x8 -o a.mov
    same "$(probe a.mov stream=codec_name,duration)" "prores 0.500000 pcm_s24le 0.500000"

    canyon-render -q primer --size 8x8 --audio a.flac --to 1 --shard 1/2 -o 1.mp4
    canyon-render -q primer --size 8x8 --audio b.flac --to 1 --shard 2/2 -o 2.mp4
    run command canyon-render --join 1.mp4 2.mp4 -o never.mp4
    contains "$status $output" "2 canyon-render: 2.mp4 is not of the same job as 1.mp4: made with other sound"
    refuses 2 "made with other sound" primer --size 8x8 --audio b.flac --to 1 --shard 1/2 --resume -o 1.mp4
}

@test "sound that cannot be used is refused before any frame" {
    once
    for type in flac mp3; do
        make_with anoisesrc=d=3 whole.$type
        head -c "$(($(wc -c <whole.$type) / 2))" whole.$type >cut.$type
        refuses 2 "--audio: cut.$type: cut short" primer --audio cut.$type -o never.mp4
    done
    cp whole.flac zeroed.flac
    dd if=/dev/zero of=zeroed.flac bs=1 seek=100000 count=100 conv=notrunc status=none
    shader endless.glsl 'while (iTime < 9.) colour += sin(colour + 1.);'
    refuses 2 "zeroed.flac: damaged" endless.glsl --audio zeroed.flac --timeout 1 --size 8x8 -o never.mp4
    make_with color -frames:v 2 mute.mp4
    refuses 2 "--audio: mute.mp4: holds no sound" primer --audio mute.mp4 -o never.mp4
    refuses 2 "--audio: absent.mp3: No such file" primer --audio absent.mp3 -o never.mp4
    refuses 2 "--audio: is for .mp4" primer --audio whole.mp3 -o never.gif
    refuses 2 "the scene has no Sound pass and no audio channel" primer -o never.wav
    make_with sine=d=1 song.wav
    refuses 2 "the output is also an input" primer --audio song.wav -o song.wav
}

@test "sound keeps its time over many loops, a late start and a gap" {
    once
    make_with 'aevalsrc=between(t\,1\,1.0005)*0.9:s=44100:d=2' click.wav
    make_with color=s=16x16:r=30:d=2 mute.mp4
    convert_to() { ffmpeg -nostdin -v error "$@"; }
    convert_to -i click.wav -q:a 2 click.mp3 click.m4a -f wav - >piped.wav
    convert_to -i mute.mp4 -itsoffset 0.3 -i click.wav -c:v copy -c:a flac late.mkv
    convert_to -i click.wav -af "aselect='not(between(t,0.3,0.7))'" -c:a pcm_s16le gap.mkv
    for pair in click.mp3:1 click.m4a:1 piped.wav:1 late.mkv:1.3 gap.mkv:1; do
        canyon-render -q primer --audio "${pair%:*}" --from 40 --to 42 -o out.wav
        echo "$pair" && near "$(seconds_of_click out.wav)" "${pair#*:}" 0.012
    done
}

@test "the Image's file may be the Sound pass's too" {
    sings a.glsl 'vec2(.25)'
    printf '//! sound a.glsl\nvoid mainImage(out vec4 c, vec2 p) {}\n' >>a.glsl
    canyon-render -q a.glsl --to 1 -o a.wav
    same "$(samples a.wav | uniq -c | xargs)" "44100 0.25"
}
