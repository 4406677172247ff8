# For tests that hold on both engines. NAME.bats runs them on the native device, and NAME.software.bats, which is a
# link to it, on llvmpipe.

DEVICE=native RENDERER='canyon-render native'
[[ $BATS_TEST_FILENAME != *.software.bats ]] || DEVICE=software RENDERER=llvmpipe

# A --timeout for an endless loop. llvmpipe ends one itself, but on the native device each takes all of its time.
export PATIENCE=2
[[ $DEVICE != native ]] || PATIENCE=0.5

# Adds the device to each command that renders.
canyon-render() {
    [[ " $* " != *" -o "* ]] || set -- "$@" --device "$DEVICE"
    command canyon-render "$@"
}

# only_on DEVICE REASON
only_on() { [[ $DEVICE == "$1" ]] || skip "$2"; }

once() { only_on native "no engine has a part in it"; }

# drawn_here FILE: it was not handed to the other engine.
drawn_here() { grep -qa "$RENDERER" "$1" || { echo "$1 was not drawn by $RENDERER" >&2 && return 1; }; }
