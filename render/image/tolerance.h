// How far two pictures may differ: a limit on some of the measures. docs/golden.md explains the default.
#pragma once

#include "image/compare.h"
#include "image/facts.h"

typedef struct {
    double limits[MEASURE_COUNT]; // the least PSNR, and the most of the others; NAN for no limit
    bool adapts;                  // "default" and "strict" forgive only the noise that there can be
} Tolerance;

// "default", "strict", "exact", or limits such as "psnr=40,blot=20", which may follow either of the first two
// to amend it. NULL is the default.
bool tolerance_parse(const char *text, Tolerance *tolerance);

// The rule for two pictures with these facts. If one renderer and driver drew both, it allows no stray pixels.
Tolerance tolerance_between(Tolerance tolerance, const Facts *a, const Facts *b);

// Appends the limits that `difference` breaks, such as "blot 25 > 12, psnr 31.2 < 40". Returns whether it
// keeps them all.
bool tolerance_judge(const Tolerance *tolerance, const Difference *difference, GString *broken);
