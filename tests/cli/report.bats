#!/usr/bin/env bats
load helpers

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

@test "the page works in a browser, moved away from everything else" {
    failing_report
    mv out/report artifact
    rm -r golden
    { echo '<script>' && cat "$FIXTURES/drive-report.js" && echo '</script>'; } >>artifact/index.html
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND'
        --user-data-dir="$PWD/profile" --allow-file-access-from-files --virtual-time-budget=5000)
    ((EUID != 0)) || flags+=(--no-sandbox)
    seen=$("${CHROMIUM:-chromium}" "${flags[@]}" --dump-dom "file://$PWD/artifact/index.html" 2>/dev/null)
    contains "$seen" "order: broken� | &lt;b&gt;\"é\" &amp; 'co' #1 100%? {{name}} | good
injected: 0
widths: 32,32,32
start: inset(0px 50% 0px 0px) Pixel 20, 10: 0 0 204,255 255 255,255 255 255
slid: inset(0px 80% 0px 0px)
dragged: 75
pointed: Pixel 2, 3: 0 0 204,0 0 204,0 0 0
flicker: none 1,0"
}
