// Finds the terms that matter, and gives each a block: out of loops and into branches, where it can go.
// After Click, "Global Code Motion / Global Value Numbering" (1995).
#pragma once

#include "device/native/compiler/ir.h"

void ir_schedule(Ir *ir);

// How many terms were given a block.
int ir_count_scheduled(const Ir *ir);
