// The frames that are already on disk under a picture's name or a sequence's pattern.
#pragma once

#include "plan.h"

// The numbers, as int64_t and in order, of the files that match the pattern. The folder is listed, so a range
// of a billion frames takes no longer than one of ten. The caller unrefs the array.
GArray *sequence_list(const RenderPlan *plan);

// Fails if the frame's file holds anything but that frame of this job. One that a crash cut short, even to
// nothing, passes and is not `whole`. A whole one is noted in `stored`.
bool sequence_check_frame(const RenderPlan *plan, int64_t number, bool *whole, StoredWork *stored);

// Looks for another job's work among the frames that other shards of this job make, and fails if it finds any.
bool sequence_check_other_shards(const RenderPlan *plan, const GArray *numbers, StoredWork *stored);

// Likewise among all the frames that this run does not make.
bool sequence_check_other_frames(const RenderPlan *plan, const GArray *numbers);
