// Whether two files are of one job, which --resume and --join must know.
#pragma once

#include "options.h"

#include "image/facts.h"

// Fails, saying how `found` differs, unless both are of one job. The renderer, the driver and the release may
// differ, as they do between a cluster's nodes. So may a built-in scene's shaders, which come with the release.
bool check_same_job(const Facts *found, const Facts *wanted);

// Likewise for their sound, which the short parts of a resumable video do not have.
bool check_same_sound(const Facts *found, const Facts *wanted);

// Has the facts name a user's file that is called like a built-in scene as ./NAME, to tell the two apart.
void same_job_mark_file(Facts *facts, const Options *options);
