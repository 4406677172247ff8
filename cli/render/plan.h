// What the options ask to be rendered, and into what.
#pragma once

#include "base/numbering.h"

#include "cli/job.h"
#include "output/format.h"
#include "output/stamp.h"

typedef struct {
    const Options *options;
    Job *job; // borrowed
    Encoding encoding;
    Numbering numbering; // where a frame's number goes in its file's name
    FrameRange whole;    // the range that was asked for
    FrameRange frames;   // this shard's part of it; all of it without --shard
    bool still;          // one picture of `instant`, which need not be the start of a frame
    Rational instant;
} RenderPlan;

// Fails if options are wrong or do not go together. It opens the job's sound, and writes nothing.
bool render_plan_make(RenderPlan *plan, const Options *options, Job *job);

Rational render_plan_time(const RenderPlan *plan, int64_t number);

// The stamp for a video of the plan's frames.
Stamp render_plan_stamp(const RenderPlan *plan);
