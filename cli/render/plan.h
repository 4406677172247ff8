// What the options ask to be rendered, and into what.
#pragma once

#include "numbering.h"

#include "cli/job.h"
#include "output/format.h"
#include "output/stamp.h"

typedef struct {
    const Options *options;
    Job *job; // borrowed
    Encoding encoding;
    Numbering numbering; // of a picture's name
    FrameRange whole;    // the range that was asked for
    FrameRange frames;   // this shard's part of it, or else all
    bool still;          // one picture of `instant`, which need not be the start of a frame
    Rational instant;
} Plan;

// Finds the options that are wrong or do not go together, without touching the disk.
bool plan_make(Plan *plan, const Options *options, Job *job);

Rational plan_time(const Plan *plan, int64_t number);

// As job_facts(), with the options that choose the encoding among the arguments.
Facts plan_facts(const Plan *plan, const Rational *time);

// That of a video of the plan's frames.
Stamp plan_stamp(const Plan *plan);
