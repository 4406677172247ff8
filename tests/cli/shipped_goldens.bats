#!/usr/bin/env bats
load helpers

@test "the shipped goldens pass and record today's shaders, and every PNG has its case" {
    # After an edit to a shader that changes no picture, run: canyon-render --check golden --refresh
    run canyon-render --check "$ROOT/golden"
    same "$status $(grep -v '^ok ' <<<"$output")" "0 $(grep -c '^[a-z]' "$ROOT/golden/manifest.txt") passed"
    same "$(find "$ROOT/golden" -name '*.png' | wc -l)" "$(grep -c '^[a-z]' "$ROOT/golden/manifest.txt")"
    holds "$(cat "$ROOT"/golden/* | wc -c) < 3000000"
}

@test "they pass on one thread" {
    [[ -z $SANITIZED ]] || skip "only the driver differs"
    LP_NUM_THREADS=1 canyon-render --check "$ROOT/golden" --quiet
}

@test "they pass on an older CPU" {
    [[ -z $SANITIZED ]] || skip "only the driver differs"
    export GALLIUM_OVERRIDE_CPU_CAPS=sse4.1 LP_NATIVE_VECTOR_WIDTH=128
    contains "$(canyon-render --list-devices)" "128 bits"
    canyon-render --check "$ROOT/golden" --quiet
}

@test "those of the cathedral and the primer, which llvmpipe made, pass on the native device by the default rule" {
    cp -r "$ROOT/golden" .
    sed -i 's/ --tolerance strict//' golden/manifest.txt
    run canyon-render --check golden --device native --case 'cathedral-*' --case 'primer-*'
    same "$status $(grep -v '^ok ' <<<"$output")" "0 $(grep -cE '^(cathedral|primer)-' golden/manifest.txt) passed"
}

@test "the native ones hold with the oldest instructions, on one core" {
    CANYON_RENDER_CPU=sse2 taskset -c "$(taskset -pc $$ | grep -oE '[0-9]+$')" canyon-render --check "$ROOT/golden" --case 'native-*'
}

@test "a third more dust fails them, by name" {
    cp -r "$ROOT/golden" .
    sed -i 's/^canyon-t7 .*/canyon-t7 canyon --t 7 --size 320x180 --set dust=0.6/' golden/manifest.txt
    run canyon-render --check golden --case 'canyon-t[79]' --quiet
    same "$status" 1
    contains "$output" "FAILED  canyon-t7"
    same "$(grep -c canyon-t9 <<<"$output")" 0
}
