canyon-render-slurm(1)

# NAME

canyon-render-slurm - spread a canyon-render job over a Slurm cluster

# SYNOPSIS

*canyon-render-slurm* _TASKS_ [_SBATCH-OPTION_]... *--* [_SCENE_] [_OPTION_]... *-o* _FILE_

# DESCRIPTION

Submits _TASKS_ shards of the job as an array and, for a video, their join as a job
that runs if all of them succeed. It prints each job's ID. The program and the
folder must be at the same paths on every node.

*--array=1-*_TASKS_*%*_N_ runs at most _N_ tasks at once; any other range is refused.
More tasks than one array may have, 1,000 on most clusters, are submitted as
several arrays.

A video's shards wait in _FILE_.shards/ until they are joined. If a task fails,
_FILE_ is not made, and the same command then renders only what is missing. For a
sequence, add *--resume* to get that.

# EXAMPLE

```
canyon-render-slurm 40 --cpus-per-task=8 -- --preset film -o flight.mp4
```

# SEE ALSO

*canyon-render*(1), *sbatch*(1)
