# What every command-line test starts with: an empty folder, and the programs under test on its PATH.
# shellcheck disable=SC2154 # bats sets status and output

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
export ROOT BUILD FIXTURES=$ROOT/tests/fixtures PATH=$BUILD:$BUILD/tests/tools:$PATH
# One cache for each run of bats: the user's is left alone, and no shader is compiled twice.
export XDG_CACHE_HOME=$BATS_RUN_TMPDIR/cache XDG_DATA_HOME=$BATS_RUN_TMPDIR/data

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# shader FILE BODY: writes a shader whose mainImage(out vec4 colour, vec2 pixel) is BODY.
shader() {
    printf 'void mainImage(out vec4 colour, vec2 pixel) { %s }\n' "$2" >"$1"
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] || { echo "expected '$2', got '$1'" >&2 && return 1; }
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || { echo "expected '$2' in '$1'" >&2 && return 1; }
}

# holds CONDITION: an awk expression on numbers, such as "49.2 >= 50".
holds() {
    awk "BEGIN { exit !($1) }" || { echo "does not hold: $1" >&2 && return 1; }
}

# near "ACTUAL..." "EXPECTED..." TOLERANCE: number by number.
near() {
    local actual expected i
    read -ra actual <<<"$1"
    read -ra expected <<<"$2"
    same "${#actual[@]}" "${#expected[@]}"
    for i in "${!expected[@]}"; do
        holds "(${actual[i]} - ${expected[i]})^2 <= $3^2" || { echo "expected $2, got $1" >&2 && return 1; }
    done
}

# refuses STATUS MESSAGE ARGUMENT...: canyon-render exits so, in one line, and leaves the folder as it was.
refuses() {
    local before
    before=$(find . -type f -exec cksum {} + | sort)
    run canyon-render "${@:3}"
    contains "$output" "$2"
    same "$status" "$1"
    same "$(wc -l <<<"$output")" 1
    same "$(find . -type f -exec cksum {} + | sort)" "$before"
}
