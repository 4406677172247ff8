// How far two pictures may differ: a limit on some of the measures. docs/golden.md explains the default.
#pragma once

#include "image/compare.h"

typedef struct {
    double limits[MEASURE_COUNT]; // the least PSNR, and the most of the others; NAN for no limit
} Tolerance;

// "default", "strict", "exact", or limits such as "psnr=40,blot=20", which may follow either of the first two
// to amend it. NULL is the default.
bool tolerance_parse(const char *text, Tolerance *tolerance);

// Appends the limits that `difference` breaks, such as "blot 25 > 12, psnr 31.2 < 40". Returns whether it
// keeps them all.
bool tolerance_judge(const Tolerance *tolerance, const Difference *difference, GString *broken);
