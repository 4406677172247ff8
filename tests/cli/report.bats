#!/usr/bin/env bats
load helpers

setup_file() { export BATS_NO_PARALLELIZE_WITHIN_FILE=true; } # the browser's tests share what it saw

NAME="<b>\"é\" & 'co' #1 100%? {{name}}"

# Cases that pass, fail and break, in that order. In the second, a corner has turned white.
failing_report() {
    shader good.glsl 'colour = vec4(0, 0, .8, 1);'
    cp good.glsl changed.glsl
    canyon-render --check golden --add good -- good.glsl --size 32x18
    canyon-render --check golden --add "$NAME" -- changed.glsl --size 32x18
    shader changed.glsl 'colour = pixel.x > 20. && pixel.y < 8. ? vec4(1) : vec4(0, 0, .8, 1);'
    printf 'broken\x01 --size "<b>]]>"\n' >>golden/manifest.txt
    run canyon-render --check golden --report out/report
    same "$status" 2
}

junit() { xmllint --xpath "string($1)" out/report/junit.xml; }

@test "junit.xml counts the cases, and keeps names and messages as text" {
    failing_report
    same "$(junit 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, count(//testcase))')" 3113
    same "$(junit '//testcase[failure]/@name')" "$NAME"
    contains "$(junit '//failure/@message')" "largest difference 255, 16.7% of pixels off"
    contains "$(junit '//failure')" "the shaders or textures differ"
    contains "$(junit '//error/@message')" "'<b>]]>'"
    same "$(junit '//testcase[error]/@name')" "broken�"
}

@test "the report's commands reproduce and accept the case" {
    failing_report
    run bash -c "$(junit '//failure' | sed -n 's/^Reproduce: //p')"
    same "$status" 1
    bash -c "$(junit '//failure' | sed -n 's/^Accept: //p')"
    cmp <(pixel "golden/$NAME.png" all) <(pixel "out/report/pictures/$NAME.actual.png" all)

    canyon-render --check golden --case '<*' --report out/report
    same "$(junit 'concat(//testsuite/@tests, //testsuite/@failures)')" 10
    [[ ! -e "out/report/pictures/$NAME.heat.png" ]]
}

@test "the page explains every limit that a tolerance can have" {
    failing_report
    run canyon-render --diff a.png b.png --tolerance unknown=1
    contains "$output" "choose from psnr, "
    for limit in $(tr -d , <<<"${output#*choose from}"); do
        grep -q "<details>.*<dt>$limit</dt><dd>[A-Z]" out/report/index.html
    done
}

@test "the heat map that the page shows keeps a one-pixel line and a dot" {
    shader a.glsl 'colour = vec4(0);'
    canyon-render --check golden --add a -- a.glsl --size 960x8
    shader a.glsl 'colour = vec4(int(pixel.x) == 501 || ivec2(pixel) == ivec2(102, 1));'
    run canyon-render --check golden --tolerance exact --report report
    shown=report/$(sed -n 's/.*src="\([^"]*\)" alt="Heat map".*/\1/p' report/index.html)
    same "$(pixel "$shown" 125 0), $(pixel "$shown" 125 1)" "255 255 255, 255 255 255"
    same "$(pixel "$shown" 25 0), $(pixel "$shown" 25 1)" "0 0 0, 255 255 255"
}

# A report with a case of each shape, moved away from everything else.
make_artifact() {
    shader a.glsl 'colour = vec4(0, 0, .8, 1);'
    cp a.glsl good.glsl
    canyon-render --check golden --add "$NAME" -- a.glsl --size 1600x900
    canyon-render --check golden --add tall -- a.glsl --size 90x600
    canyon-render --check golden --add grown -- good.glsl --size 32x18
    canyon-render --check golden --add good -- good.glsl --size 8x8
    shader a.glsl 'ivec2 at = ivec2(pixel.x, iResolution.y - pixel.y);
        colour = at.x == 1001 && at.y >= 300 && at.y < 600 ? vec4(1) : vec4(at == ivec2(40, 70) ? .4 : 0., 0, .8, 1);'
    sed -i 's/32x18/64x36/' golden/manifest.txt
    printf 'broken\x01 --size "<b>]]>"\n' >>golden/manifest.txt
    run canyon-render --check golden --tolerance default,max=9 --report report
    mv report "$1"
}

# browse WIDTH: what drive-report.js sees in a window that wide. The window is a frame, which can be as narrow as a phone.
browse() {
    local artifact=$BATS_FILE_TMPDIR/artifact
    if [[ ! -d $artifact ]]; then
        make_artifact "$artifact" >/dev/null
        echo "<script src='file://$FIXTURES/drive-report.js'></script>" >>"$artifact/index.html"
        echo '<script>onload = () => setTimeout(() => history.back())</script>' >"$artifact/away.html"
    fi
    echo "<iframe src='file://$artifact/index.html' width=$1 height=700></iframe>
        <script>onmessage = ({ data }) => document.body.append(data)</script>" >window.html
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND'
        --user-data-dir="$PWD/profile" --window-size='1400,900' --virtual-time-budget=20000)
    ((EUID != 0)) || flags+=(--no-sandbox)
    "${CHROMIUM:-chromium}" "${flags[@]}" --dump-dom "file://$PWD/window.html" 2>/dev/null
}

# sees LINE...: the driver reports each line, at a desktop's width and at a phone's. One visit serves every test.
sees() {
    local browser width line
    browser=$(command -v "${CHROMIUM:-chromium}") || skip "no chromium on PATH; install it, or give its path in CHROMIUM"
    [[ $browser != /snap/* ]] || skip "chromium is a snap, which cannot read the tests' files; give another in CHROMIUM"
    for width in 1280 360; do
        [[ -s $BATS_FILE_TMPDIR/seen.$width ]] || browse "$width" >"$BATS_FILE_TMPDIR/seen.$width"
        for line in "$@"; do
            same "$width $(grep -o -m1 "\b${line%%:*}: .*" "$BATS_FILE_TMPDIR/seen.$width")" "$width $line"
        done
    done
}

@test "in a browser, the page starts with links to the cases that did not pass, and their causes" {
    local name="&lt;b&gt;\"é\" &amp; 'co' #1 100%? {{name}}"
    sees "order: broken� | $name | tall | grown | good" "injected: 0" "links: broken� | $name | tall | grown" \
        "causes:  | the shaders or textures differ | the shaders or textures differ | the arguments differ" \
        "explained: max, streak, speck"
}

@test "in a browser, changes are outlined on the actual picture and the wipe, however small those are" {
    sees "outlines: actual around line and dot, wipe around line and dot" "hidden: none none"
}

@test "in a browser, the loupe shows both pixels, moves by mouse, tap and key, and returns" {
    local line="Pixel 1001, 300 | 0 0 204 | 255 255 255 | +255 +255 +51"
    local dot="Pixel 40, 70 | 0 0 204 | 102 0 204 | +102 0 0"
    sees "start: $line" "drawn: 0 0 204,255 255 255" \
        "hovered: Pixel 400, 225 | 0 0 204 | 0 0 204 | 0 0 0" "left: $line" "scrolled: $line" \
        "tapped: Pixel 800, 450 | 0 0 204 | 0 0 204 | 0 0 0" "keyed: Pixel 801, 440 | 0 0 204 | 0 0 204 | 0 0 0" \
        "nudged: Pixel 801, 444 | 0 0 204 | 0 0 204 | 0 0 0" "returned: $line" "next: $dot" "home: $line"
}

@test "in a browser, tall and grown pictures are drawn to fit and to scale" {
    sees "tall: fits the screen, keeps its shape, labels apart" "grown: 2.0 times its golden" "overflow: 0"
}

@test "in a browser, the wipe follows the slider and a drag, flickers, and agrees with the slider after Back" {
    sees "slid: slider 20, wipe 20" "dragged: slider 75, wipe 75" "flicker: none 1,0" "back: agreed"
}
