// The videos that a job's other shards have written beside this one's.
#pragma once

#include "plan.h"

// A video's name and this make the name of the folder that holds its parts until it is finished.
#define PARTS_SUFFIX ".parts"

// Notes what drew one of them, finished or not, if there is any. They are the videos of this job whose names
// differ from the output's only in digits.
void video_shards_note(const RenderPlan *plan, const Facts *job, StoredWork *stored);
