#!/usr/bin/env bats
load helpers

# two_cases [OPTION]...: a folder with the cases red and blue, of shaders beside it.
two_cases() {
    shader red.glsl 'colour = vec4(.8, 0, 0, 1);'
    shader blue.glsl 'colour = vec4(0, 0, .8, 1);'
    mkdir golden
    printf '%s\n' 'red ../red.glsl --size 32x18' 'blue ../blue.glsl --size 32x18' >golden/manifest.txt
    canyon-render --check --update "$@"
}

# fails_with LIMIT ARGUMENT...: the check finds a difference that breaks the limit.
fails_with() {
    run canyon-render --check "${@:2}"
    same "$status" 1
    contains "$output" "$1"
}

@test "one command starts a folder, which passes wherever it is moved" {
    mkdir -p 'repo/my shaders'
    shader 'repo/my shaders/é.glsl' 'colour = vec4(iTime / 5., 0, 0, 1);'
    canyon-render --check repo/tests/golden --add 'first one' -- "$PWD/repo/my shaders/é.glsl" -t 1 --size 32x18
    same "$(tail -1 repo/tests/golden/manifest.txt)" "'first one' '../../my shaders/é.glsl' -t 1 --size 32x18"
    same "$(pixel 'repo/tests/golden/first one.png' all)" "51 0 0"
    mv repo moved
    run canyon-render --check moved/tests/golden --tolerance exact
    same "$status $output" $'0 ok      first one  PSNR inf dB, largest difference 0, 0% of pixels off\n1 passed'
}

@test "--add keeps the manifest's own lines, and the tolerance" {
    mkdir -p real/deep
    ln -s real/deep golden
    shader a.glsl 'colour = vec4(1);'
    printf '# ours\r\n# unfinished' >golden/manifest.txt
    canyon-render --check golden --add a --tolerance exact -- a.glsl --size 8x8
    same "$(<golden/manifest.txt)" $'# ours\r\n# unfinished\r\na --tolerance exact ../../a.glsl --size 8x8\r'
    canyon-render --check
}

@test "cases added at the same time are all kept" {
    shader a.glsl 'colour = vec4(1);'
    printf '%s\n' a b c d | xargs -P 4 -I{} canyon-render --check golden --add {} -- a.glsl --size 8x8
    contains "$(canyon-render --check)" "4 passed"
}

@test "an --add that cannot work leaves nothing behind" {
    two_cases
    shader bad.glsl 'nonsense;'
    cp golden/red.png golden/taken.png
    refuses 2 "the name 'RED' is taken by line 1" --check golden --add RED -- red.glsl
    refuses 2 "golden/taken.png is in the way" --check golden --add taken -- red.glsl
    refuses 2 "'../up' cannot name a case" --check golden --add ../up -- red.glsl
    refuses 2 "cannot hold a line break" --check golden --add $'a\nb' -- red.glsl
    refuses 2 "--output: not for a golden case" --check golden --add a -- red.glsl -o a.png
    refuses 2 "did you mean 'canyon'?" --check golden --add a -- canyn
    refuses 2 "name the folder first" --check --add a -- red.glsl
    refuses 2 "name the folder first" --check --add a -- canyon
    refuses 2 "name the folder first" --check --add a -- --t 1
    run canyon-render --check new --add a -- bad.glsl
    same "$status" 2
    [[ ! -e new ]]
}

@test "--update rewrites only what is missing or fails" {
    two_cases
    echo 'new ../blue.glsl --size 8x8' >>golden/manifest.txt
    png_form golden/blue.png stripped.png interlaced
    cp stripped.png golden/blue.png
    shader red.glsl 'colour = vec4(.6, 0, 0, 1);'
    run canyon-render --check
    same "$status" 1
    contains "${lines[0]}" "FAILED  red   PSNR 18.8 dB, largest difference 51, 100% of pixels off; over the limit: max 51 > 0, off"
    contains "${lines[3]}" "FAILED  new   there was no golden golden/new.png"
    contains "${lines[4]}" "2 failed, 1 passed; if the change is meant, run canyon-render --check golden --update"
    same "$(pixel golden/red.png all)" "204 0 0"

    run canyon-render --check --update --quiet
    same "$status $(awk '/^[a-z]/ { printf "%s %s;", $1, $2 }' <<<"$output")" "0 updated red;updated new;"
    same "$(pixel golden/red.png all)" "153 0 0"
    cmp stripped.png golden/blue.png
    canyon-render --check
}

@test "a failure says what differs from the golden" {
    two_cases --device software
    shader red.glsl 'colour = vec4(iTime, 0, 0, 1);'
    run canyon-render --check
    same "${lines[1]}" "        the shaders or textures differ"

    MESA_GL_VERSION_OVERRIDE=4.5 canyon-render --check --update
    sed -i '1s/$/ --t 1/' golden/manifest.txt
    run canyon-render --check
    same "${lines[1]}" '        the arguments differ: was "red.glsl --t 0 --fps 30 --size 32x18", now "red.glsl --t 1 --fps 30 --size 32x18"'
    MESA_GL_VERSION_OVERRIDE=4.6 run canyon-render --check
    contains "${lines[2]}" 'the driver differs: was "4.5'

    png_form golden/red.png golden/red.png plain
    run canyon-render --check
    contains "${lines[1]}" "does not record how it was made"
}

@test "a different size fails" {
    two_cases
    sed -i '1s/32x18/16x9/' golden/manifest.txt
    run canyon-render --check --tolerance psnr=0
    same "$status" 1
    contains "$output" "the sizes differ: was 32x18, now 16x9"
}

@test "a case's tolerance stands over the command line's" {
    two_cases
    sed -i 's/\.8/.804/' red.glsl blue.glsl
    sed -i '1s/$/ --tolerance exact/' golden/manifest.txt
    run canyon-render --check --tolerance max=1
    contains "${lines[0]}" "over the limit: max 1 > 0"
    contains "${lines[2]}" "ok      blue"
}

@test "cases are picked by name or pattern" {
    two_cases
    echo "'[r]*' ../red.glsl --size 8x8" >>golden/manifest.txt
    same "$(canyon-render --check --case 'b*' | cut -c1-12)" $'ok      blue\n1 passed'
    contains "$(canyon-render --check --case red --case '*e*')" "2 passed"
    contains "$(canyon-render --check --case '[r]*' --update)" "updated [r]*"
    refuses 2 "no case 'bleu'; did you mean 'blue'?" --check --case red --case bleu
}

@test "broken cases are reported, and the others still run" {
    two_cases
    shader bad.glsl 'nonsense;'
    cp golden/blue.png kept.png
    echo 'version 1 of a large-file pointer' >golden/red.png
    sed -i '1i syntax ../bad.glsl\nlost ../lost.glsl\noption --size 0x0\nrule --tolerance loose' golden/manifest.txt
    run canyon-render --check
    same "$status" 2
    contains "$output" "bad.glsl:1:"
    contains "$output" "BROKEN  lost    golden/manifest.txt:2: golden/../lost.glsl"
    contains "$output" "BROKEN  option  golden/manifest.txt:3: --size"
    contains "$output" "BROKEN  rule    golden/manifest.txt:4: --tolerance"
    contains "$output" "BROKEN  red     golden/red.png: not a PNG"
    contains "$output" "ok      blue"

    mv kept.png golden/syntax.png
    run canyon-render --check --update
    same "$status ${lines[-1]}" "2 canyon-render: 4 broken, 1 updated, 1 passed"
    cmp golden/blue.png golden/syntax.png
}

@test "a check loads the driver once, whatever its cases' faults" {
    two_cases
    shader bad.glsl 'nonsense;'
    sed -i '1a bad ../bad.glsl' golden/manifest.txt
    run env LD_DEBUG=libs canyon-render --check
    same "$status $(grep -c 'calling init: .*/libEGL.so' <<<"$output")" "2 1"
}

@test "a PNG with no case is pointed out" {
    two_cases
    cp golden/red.png golden/old.PNG
    run canyon-render --check --update
    same "$status $(grep -F 'no case' <<<"$output")" "0 canyon-render: golden/old.PNG belongs to no case"
    [[ -e golden/old.PNG ]]
}

@test "textures are found from the manifest, and are neither strays nor overwritten" {
    two_cases
    shader show.glsl 'colour = texture(iChannel0, vec2(.5)) + texture(iChannel1, vec2(.5));'
    cp golden/red.png golden/texture.png
    cp golden/blue.png outside.png
    canyon-render --check golden --add both -- show.glsl --channel 0=golden/texture.png --channel=1=outside.png --size 8x8
    same "$(tail -1 golden/manifest.txt)" "both ../show.glsl --channel 0=texture.png --channel=1=../outside.png --size 8x8"
    same "$(pixel golden/both.png all)" "204 0 204"
    same "$(canyon-render --check 2>&1 >/dev/null)" ""

    echo 'texture ../show.glsl --channel 0=texture.png' >>golden/manifest.txt
    run canyon-render --check --update
    contains "$output" "golden/texture.png: the output is also an input"
    cmp golden/red.png golden/texture.png
}

@test "a manifest may be saved in any ordinary way" {
    two_cases
    for ending in '\n' '\r\n' '\r'; do
        printf "%b$ending" '\xef\xbb\xbfred\t"../red.glsl"  --size=32x18 # a remark ' '' '  # caf\xe9' \
            '  blue ../blue.glsl --size 32x18 \t' >golden/manifest.txt
        contains "$(canyon-render --check golden/)" "2 passed"
    done
}

@test "a manifest that cannot be used exits 2" {
    refuses 2 "golden/manifest.txt: No such file or directory; start one with" --check
    mkdir golden
    while IFS='|' read -r text message; do
        printf '%b' "$text" >golden/manifest.txt
        refuses 2 "golden/manifest.txt$message" --check --update
    done <<'END'
|: there are no cases
# only remarks\n\n|: there are no cases
a\r\n\r\nA|:3: the name 'A' is taken by line 1
--t 1|:1: a case starts with its name
../a|:1: '../a' cannot name a case
a 'b|:1: a quote is left open
caf\xe9|:1: not UTF-8
\xff\xfea\x00|: not a UTF-8 text file; if it is UTF-16
# canyon-render golden manifest, format 2\na|:1: format 2 needs a newer canyon-render
END
    truncate -s 5M golden/manifest.txt
    refuses 2 "over the limit of 4 MiB" --check
}

@test "no device, an unwritable report and a full output exit 3" {
    two_cases
    refuses 3 "no device 63" --check --device 63
    refuses 3 "cannot write red.glsl/report" --check --report red.glsl/report
    run bash -c 'canyon-render --check >/dev/full'
    same "$status" 3
    contains "$output" "cannot write standard output"
}

@test "--update never writes a golden over another case's texture" {
    two_cases
    shader reader.glsl 'colour = texture(iChannel0, pixel);'
    echo 'reader ../reader.glsl --size 8x8 --channel 0=red.png' >>golden/manifest.txt
    shader red.glsl 'colour = vec4(1);'
    run canyon-render --check --update --case red
    same "$status" 2
    contains "$output" "red.png is a texture of another case"
    same "$(pixel golden/red.png all)" "204 0 0"
}

@test "vanished stars and a vanished dot fail, on the golden's driver and on another" {
    shader stars.glsl 'colour = vec4(mod(pixel, 16.) == vec2(8.5));'
    shader dot.glsl 'colour = vec4(all(lessThan(abs(pixel - 20.5), vec2(2))) ? 1. : pixel.x / 255.);'
    canyon-render --check golden --device software --add stars -- stars.glsl --size 96x48
    canyon-render --check golden --device software --add dot -- dot.glsl --size 96x48
    shader stars.glsl 'colour = vec4(0);'
    shader dot.glsl 'colour = vec4(pixel.x / 255.);'
    fails_with "2 failed"
    MESA_GL_VERSION_OVERRIDE=4.6 fails_with "over the limit: speck 18 > 0" --case stars
    contains "$output" "the driver differs"
    MESA_GL_VERSION_OVERRIDE=4.6 fails_with "over the limit: speck 9 > 0" --case dot
}

@test "one pixel off on an edge fails on the golden's driver, and passes on another" {
    shader edge.glsl 'colour = vec4(pixel.x > 16.);'
    canyon-render --check golden --device software --add edge -- edge.glsl --size 32x18
    shader edge.glsl 'colour = vec4(pixel.x > 16. || pixel == vec2(15.5));'
    fails_with "over the limit: off 0.1736% > 0%"
    MESA_GL_VERSION_OVERRIDE=4.6 canyon-render --check
    canyon-render --check --tolerance default,off=0.5
}

@test "a failed st_assert breaks a case, even on one pixel that looks the same, and never becomes a golden" {
    two_cases
    shader red.glsl 'colour = vec4(1, 0, 0, 1);'
    canyon-render --check --update
    cp golden/red.png kept.png
    shader red.glsl 'colour = vec4(1, 0, 0, 1); st_assert(pixel != vec2(3.5));'
    echo 'new ../red.glsl --size 8x8' >>golden/manifest.txt
    for option in --tolerance=psnr=0 --update; do
        run canyon-render --check "$option"
        same "$status ${lines[-1]}" "2 canyon-render: 2 broken, 1 passed"
        contains "${lines[0]}" "BROKEN  red   golden/manifest.txt:1: an st_assert() failed"
    done
    cmp kept.png golden/red.png
    [[ ! -e golden/new.png ]]
    refuses 2 "an st_assert() failed" --check golden --add another -- red.glsl --size 8x8
    canyon-render --check golden --add unreached -- red.glsl --size 2x2
}

@test "a plain render of a failed st_assert is written, with a remark" {
    shader a.glsl 'colour = vec4(1); st_assert(pixel.x > 1.);'
    run canyon-render a.glsl --size 2x1 -o a.png
    same "$status $output" "0 canyon-render: a.glsl: an st_assert() failed; its pixels are painted red"
    same "$(pixel a.png 0 0)" "255 0 0"
}

# A case between red and blue that takes minutes to draw.
add_slow_case() {
    shader slow.glsl 'colour = pixel.xyxy; for (int i = 0; i < 60000; i++) colour = sin(colour * 9. + iTime);'
    sed -i '1a slow ../slow.glsl --size 1080p' golden/manifest.txt
}

errors() { xmllint --xpath 'concat(//testsuite/@errors, " ", //error/@message)' report/junit.xml; }

@test "a case that runs out of time is broken, the others run, and the report is written" {
    two_cases
    add_slow_case
    run canyon-render --check --timeout 2 --report report
    same "$status ${lines[-1]}" "3 canyon-render: 1 broken, 2 passed"
    contains "$(errors)" "1 golden/manifest.txt:2: slow.glsl: a frame took over 2 s"
    contains "$(<report/index.html)" "1 broken, 2 passed"
}

# Starts a check as $running, and waits until its $worker has finished the first case.
start_slow_check() {
    two_cases
    canyon-render --check --report report
    add_slow_case
    mkfifo lines
    canyon-render --check --report report >lines 3>&- &
    running=$!
    exec 4<lines
    read -r -u 4
    read -r worker _ <"/proc/$running/task/$running/children" || true
    [[ $worker ]]
}

teardown() {
    [[ -z ${running-} ]] || kill -9 "$running"
}

# end_of_check: $status and $output are then how the running check ended, and the rest of its lines.
end_of_check() {
    output=$(cat <&4) # which ends only when the worker has, too
    status=0
    wait "$running" || status=$?
    running=
}

@test "a check outlives the process that draws" {
    start_slow_check
    kill -9 "$worker"
    end_of_check
    same "$status" 3
    contains "$output" "BROKEN  slow  golden/manifest.txt:2: the process that draws was killed"
    contains "$output" "ok      blue"
}

@test "a check that is stopped leaves no process, no unfinished file and no green report" {
    start_slow_check
    kill -TERM "$running"
    end_of_check
    same "$status $(find . -name '.?*')" "143 "
    contains "$(errors)" "1 It was stopped"
}

@test "a check that cannot start replaces the last run's report with the cause" {
    two_cases
    mkdir bad
    echo "a 'b" >bad/manifest.txt
    while IFS='|' read -r arguments cause; do
        canyon-render --check --report report
        read -ra words <<<"$arguments"
        run canyon-render "${words[@]}" --check --report report
        contains "$status $(errors)" "$cause"
        contains "$(<report/index.html)" "The check did not finish"
    done <<'END'
bad|2 1 bad/manifest.txt:1: a quote is left open
--case <b>|2 1 no case '<b>'
--timeout never|2 1 --timeout: 'never'
--device 63|3 1 no device 63
END
}

@test "a golden that records old shaders is pointed out, and refreshed with its pixels untouched" {
    for option in --refresh --update; do
        rm -rf golden
        two_cases --device software # whose rule lets a rounded pixel pass
        cp golden/red.png old.png
        cp golden/blue.png blue.png
        shader red.glsl 'colour = vec4(pixel == vec2(.5) ? .804 : .8, 0, 0, 1);'
        run canyon-render --check
        same "$status" 0
        contains "$output" "1 passed with other shaders or arguments than the golden records"
        cmp old.png golden/red.png

        run canyon-render --check "$option"
        same "$status ${lines[-1]}" "0 1 updated, 1 passed"
        canyon-render --diff old.png golden/red.png --tolerance exact
        cmp blue.png golden/blue.png
        MESA_GL_VERSION_OVERRIDE=4.6 fails_with "the driver differs" --tolerance exact
        same "$(grep -c shaders <<<"$output")" 0
    done
}

@test "--refresh accepts no changed picture" {
    two_cases
    cp golden/red.png old.png
    shader red.glsl 'colour = vec4(1);'
    fails_with "1 failed, 1 passed" --refresh
    cmp old.png golden/red.png
}
