// The part of a scheduled IR that is the same for every pixel, as a kernel's steps.
#pragma once

#include "device/native/compiler/ir.h"
#include "device/native/kernel.h"

// Returns an array of Step, and tells each term which word of the table it is.
GArray *steps_list(Ir *ir);
