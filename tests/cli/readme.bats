#!/usr/bin/env bats
load helpers

@test "every command that the README shows works, as it is written" {
    [[ -z $SANITIZED ]] || skip "other tests take the same paths"
    ln -s "$ROOT/golden" "$ROOT/shaders" .
    mapfile -t commands < <(sed -n 's/^\$ //p' "$ROOT/README.md")
    holds "${#commands[@]} >= 9"
    for command in "${commands[@]}"; do bash -c "$command" >/dev/null; done

    same "$(pixel f.png)" 1280x720
    same "$(ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 flight.mp4)" \
        1280,720,692
    test -s turn.gif -a -s part2.mkv -a -s cost.png
}

@test "scripts/run passes its arguments on, in the caller's folder, with only data on stdout" {
    [[ -z $SANITIZED ]] || skip "it runs the plain build"
    MAKEFLAGS='' "$ROOT/scripts/run" primer --size 32x18 -o 'a b.png' >out
    same "$(pixel 'a b.png') $(wc -c <out)" "32x18 0"
}

@test "every link in the docs leads to a file" {
    local count=0
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
        while read -r link; do
            test -e "$(dirname "$page")/$link"
            count=$((count + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done
    holds "$count > 20"
}
