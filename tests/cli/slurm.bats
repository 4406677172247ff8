#!/usr/bin/env bats
# canyon-render-slurm, on a real one-node Slurm that is started here and listens only on loopback.

load helpers
load video

export PATH=$ROOT/scripts:$PATH:/usr/sbin

unused_port() {
    local port
    until port=$((20000 + RANDOM % 10000)) && ! grep -q "$(printf ':%04X ' $port)" /proc/net/tcp; do :; done
    echo $port
}

start_daemon() {
    "$@" >>"$CLUSTER/log" 2>&1 3>&- &
    echo $! >>"$CLUSTER/daemons"
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
has_ended() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

setup_file() {
    # Told not to listen everywhere, Slurm listens at the address of the host's name.
    local address
    read -r address _ < <(getent ahostsv4 "$(hostname -s)") || true
    [[ $address == 127.* ]] || return 0

    export CLUSTER=$BATS_FILE_TMPDIR SLURM_CONF=$BATS_FILE_TMPDIR/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost($address)
SlurmctldPort=$(unused_port)
SlurmdPort=$(unused_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$CLUSTER/munge.socket
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$CLUSTER/state
SlurmdSpoolDir=$CLUSTER/spool
SlurmctldPidFile=$CLUSTER/slurmctld.pid
SlurmdPidFile=$CLUSTER/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=4
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=$address CPUs=8
PartitionName=all Nodes=localhost Default=YES
END
    mkdir "$CLUSTER/state" "$CLUSTER/spool"
    (umask 077 && head -c 128 /dev/urandom >"$CLUSTER/munge.key")
    start_daemon munged --foreground --force --key-file="$CLUSTER/munge.key" --socket="$CLUSTER/munge.socket" \
        --pid-file="$CLUSTER/munged.pid" --seed-file="$CLUSTER/munge.seed"
    await test -S "$CLUSTER/munge.socket"
    start_daemon slurmctld -D
    start_daemon slurmd -D -N localhost
    await node_is_idle || { cat "$CLUSTER/log" && false; }
}

teardown_file() {
    [[ ${CLUSTER-} ]] || return 0
    local daemon
    scancel --me || true
    tac "$CLUSTER/daemons" | while read -r daemon; do
        kill "$daemon" && await has_ended "$daemon"
    done
}

# submit ARGUMENT...: as three tasks.
submit() {
    canyon-render-slurm 3 --output="$BATS_TEST_TMPDIR/%j.log" -- "../it's \$a.glsl" --size 32x16 --to 10f "$@"
}

@test "array tasks make a video or a sequence, and a failed task makes no video" {
    [[ ${CLUSTER-} ]] || skip "this host's name is not a loopback address"
    counter "../it's \$a.glsl"
    canyon-render "../it's \$a.glsl" --size 32x16 --to 10f -o ../whole.mkv
    mkdir frames failed.mkv.shards
    echo "in the way" >failed.mkv.shards/2-of-3.mkv

    submit -o "a 'b' \$(c).mkv"
    submit --output=frames/%d.png
    submit -ofailed.mkv
    await queue_is_empty

    same_frames "a 'b' \$(c).mkv" ../whole.mkv
    same_frames frames/%d.png ../whole.mkv
    same "$(LC_ALL=C ls -A)" "a 'b' \$(c).mkv"$'\nfailed.mkv.shards\nframes'
    grep -q "2-of-3.mkv: cannot be read" ../*.log

    rm failed.mkv.shards/2-of-3.mkv
    submit -o failed.mkv
    await queue_is_empty
    same_frames failed.mkv ../whole.mkv
    same "$(grep -l "3 of 3 frames are already there" ../*.log | wc -l)" 1
    [[ ! -e failed.mkv.shards ]]
}

# job ID FIELD: of the job, or of the first record of an array.
job() { scontrol show job "$1" | grep -o -m1 "\b$2=[^ ]*" | cut -d= -f2; }

@test "a throttle holds over more tasks than one array may have, and the join is one job" {
    [[ ${CLUSTER-} ]] || skip "this host's name is not a loopback address"
    counter ../a.glsl
    canyon-render ../a.glsl --size 32x16 --to 10f -o ../whole.mkv
    canyon-render-slurm 4 --hold --array=1-4%2 --output=../%j.log -- ../a.glsl --size 32x16 --to 10f -o a.mkv >../ids
    { read -r first && read -r second && read -r join; } <../ids
    same "$(job "$first" ArrayTaskId) $(job "$second" ArrayTaskId)" "1-3%2 1%2"
    contains "$(job "$second" Dependency)" "afterany:$first"
    same "$(job "$join" JobId) $(job "$join" ArrayTaskId)" "$join "
    scontrol release "$first,$second,$join"
    await queue_is_empty
    same_frames a.mkv ../whole.mkv
    same "$(files)" a.mkv
}

@test "every spelling of --array is understood" {
    [[ ${CLUSTER-} ]] || skip "this host's name is not a loopback address"
    for option in "--array 1-3%2" "-a 1-3%2" -a1-3%2 --arr=%2 ""; do
        # shellcheck disable=SC2086 # an option and its value
        SBATCH_ARRAY_INX=1-3%${option:+1}2 canyon-render-slurm 3 --hold $option -- -o a.mkv >../ids
        { read -r array && read -r join; } <../ids
        same "$(job "$array" ArrayTaskId) $(job "$join" ArrayTaskId)" "1-3%2 "
        scancel "$join" "$array"
    done
}

@test "bad usage is refused" {
    for case in "0 -- -o a.mp4:not a number of tasks" "3 -o a.mp4:must follow --" "3 -- -o:no output" \
        "3 -- -o a.gif:can be split" "3 -- --shard 1/2 -o a.mp4:chooses the shards" \
        "3 --array=0-2%2 -- -o a.mp4:write 1-3" "3 --array:must follow --"; do
        # shellcheck disable=SC2086 # several words
        run canyon-render-slurm ${case%:*}
        same "$status" 2
        contains "$output" "${case#*:}"
    done
    same "$(files)" ""
}
