#!/usr/bin/env bats
load helpers

setup_file() {
    export STAGE="$BATS_FILE_TMPDIR/a stage"
    [[ -n $SANITIZED ]] || project_make install DESTDIR="$STAGE" PREFIX=/opt/c
}

setup() {
    [[ -z $SANITIZED ]] || skip "installing does not depend on how the program was built"
    cd "$BATS_TEST_TMPDIR" || return
}

project_make() { MAKEFLAGS='' make -s -C "$ROOT" BUILD="${BUILD#"$ROOT"/}" "$@"; }

@test "the installed program and its example shaders stand alone" {
    "$STAGE/opt/c/bin/canyon-render" cathedral --size 32x18 -o builtin.png
    "$STAGE/opt/c/bin/canyon-render" "$STAGE/opt/c/share/canyon-render/shaders/cathedral/cathedral.glsl" \
        --size 32x18 -o example.png
    same "$(pixel builtin.png example.png)" "999.00 0 0.0000"
    test -x "$STAGE/opt/c/bin/canyon-render-slurm"
}

@test "the man page has every option and parameter, and renders without warnings" {
    run env MANWIDTH=200 LC_ALL=C man --warnings -l "$STAGE/opt/c/share/man/man1/canyon-render.1"
    for word in $(canyon-render --describe completions -- - | cut -f1) camera-height=3 stage=8 LIMITS; do
        contains "$output" "$word"
    done
    same "$(grep -c warning: <<<"$output")" 0
}

@test "uninstall removes every file that install made, and no other" {
    cp -r "$STAGE" stage
    touch stage/opt/c/share/canyon-render/mine.glsl
    project_make uninstall DESTDIR="$PWD/stage" PREFIX=/opt/c
    same "$(find stage -type f)" stage/opt/c/share/canyon-render/mine.glsl
}

# bash_completes WORD...: the last is the one being typed.
bash_completes() {
    # shellcheck source=../../scripts/completions/canyon-render.bash
    source "$STAGE/opt/c/share/bash-completion/completions/canyon-render"
    COMP_WORDS=(canyon-render "$@")
    COMP_CWORD=$#
    _canyon_render canyon-render "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}

@test "bash completes options, scenes, presets, views and parameters, a user's own too" {
    same "$(bash_completes --sam)" --samples
    same "$(bash_completes --t 3 cat)" cathedral
    same "$(bash_completes cathedral --preset '')" "high balanced saver"
    same "$(bash_completes --view n)" "normals noise"
    same "$(bash_completes --size 4k --set camera-)" "camera-height= camera-back= camera-orbit= camera-pitch="
    shader mine.glsl 'colour = vec4(glow);'
    echo '//! param float glow = 1 [0, 2] How bright' >>mine.glsl
    same "$(bash_completes mine.glsl --set gl)" glow=
    same "$(bash_completes --set dust = 1 cathedral --preset s)" saver
}

@test "fish completes them" {
    fish_completes() {
        # shellcheck disable=SC2016 # fish expands these
        fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
            "$STAGE/opt/c/share/fish/vendor_completions.d/canyon-render.fish" "canyon-render $1" | cut -f1 | xargs
    }
    same "$(fish_completes --sam)" --samples
    same "$(fish_completes 'cathedral --preset ')" "balanced high saver"
    same "$(fish_completes '--view alb')" albedo
}

@test "zsh completes them, at a real prompt" {
    cat >type.zsh <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath+=(${(q)1}); autoload compinit; compinit -u -D"
zpty -w shell $'canyon-render cathe\t--preset bal\t--set ya\t1 --vers\t\C-aecho typed:\\ '
zpty -r shell line $'*\ntyped: *\n'
print -r -- ${line##*typed: }
ZSH
    run timeout 60 zsh -f type.zsh "$STAGE/opt/c/share/zsh/site-functions"
    contains "$output" "canyon-render cathedral --preset balanced --set yaw=1 --version"
}

@test "the .deb holds a working program and depends on the driver and FFmpeg" {
    package=$(MAKEFLAGS='' BUILD=${BUILD#"$ROOT"/} "$ROOT/scripts/package-deb")
    depends=$(dpkg-deb -f "$package" Depends)
    for name in libegl-mesa0 libgl1-mesa-dri libavcodec libavformat libswscale libopenexr libpng libepoxy; do
        contains "$depends" "$name"
    done
    dpkg-deb -x "$package" root
    root/usr/bin/canyon-render primer --size 32x18 --to 2f -o f.mp4
    test -s f.mp4 -a -s root/usr/share/man/man1/canyon-render.1.gz
}

@test "make names a missing library and its package" {
    run project_make PKG_CONFIG_LIBDIR=/nonexistent BUILD="$PWD/build"
    contains "$output" "epoxy is missing: install libepoxy-dev"
    same "$status" 2
}
