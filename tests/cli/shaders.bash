# What the tests of users' shaders share.
# shellcheck disable=SC2154 # bats sets status and output

# verdict FILE CODE_BEFORE BODY CONDITION: writes a shader that is green where CONDITION holds after BODY.
verdict() {
    printf '%s\nvoid mainImage(out vec4 colour, vec2 pixel) {\n%s\ncolour = (%s) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);\n}\n' \
        "$2" "$3" "$4" >"$1"
}

# colours FILE ARGUMENT...: every distinct colour that it draws, at 16x8 and half a second.
colours() {
    canyon-render --size 16x8 --t 0.5 "$@" -o out.png || return
    [[ -z ${RENDERER-} ]] || drawn_here out.png || return # see both_engines.bash
    pixel out.png all
}

is_green() { same "$(colours "$@")" "0 255 0"; }

# row FILE Y COUNT: the red of the first COUNT pixels in a row.
row() {
    local x
    for ((x = 0; x < $3; x++)); do pixel "$1" "$x" "$2"; done | cut -d' ' -f1 | xargs
}

# rejects FIRST_LINE SOURCE_LINE FILE: exits 2 with a place and a message, then the line, and writes nothing.
rejects() {
    run canyon-render "$3" --size 16x8 -o never.png
    same "${lines[0]:0:${#1}}" "$1"
    same "${lines[1]}" "    $2"
    same "$status" 2
    [[ ! -e never.png ]]
}

# pass TYPE CODE [OUTPUT_ID] [INPUT...]: one entry of an export's renderpass, with CODE as mainImage's body.
pass() {
    local IFS=,
    printf '{"type": "%s", "code": "void mainImage(out vec4 colour, vec2 pixel) { %s }", "outputs": [{"id": %s}], "inputs": [%s]}' \
        "$1" "$2" "${3:-0}" "${*:4}"
}

# input CHANNEL TYPE ID [MORE_KEYS]
input() { printf '{"channel": %s, "type": "%s", "id": %s%s}' "$1" "$2" "$3" "${4:+, $4}"; }

# passes PASS...: an export as the site writes it.
passes() {
    local IFS=,
    printf '{"ver": "0.1", "info": {}, "renderpass": [%s]}' "$*"
}
