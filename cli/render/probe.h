// --probe X,Y: prints that pixel's raw numbers in every pass.
#pragma once

#include "cli/job.h"

// Fails if the option is wrong, or does not go with the others.
bool probe_check(const Options *options);

// The job must have been started.
bool probe_print(Job *job);
