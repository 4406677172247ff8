#include "film/samples.h"

#include <math.h>

static int common_factor(int a, int b) { return b == 0 ? a : common_factor(b, a % b); }

// The whole number nearest `share` of `count` that has no factor in common with it.
static int coprime_step(int count, double share) {
    int step = (int)lround(share * count), toward = share * count > step ? 1 : -1;
    for (int away = 1; common_factor(count, step) != 1; away++, toward = -toward) step += toward * away;
    return step;
}

// The middle of slot `index` among `count` equal slots of [0, 1), counting round and round.
static double slot(int index, int count) { return (index % count + 0.5) / count; }

// A rank-1 lattice. Each of x, y and time gets exactly one sample in each of `count` slots, so upright edges
// and sudden changes are weighed as well as that many samples can. From one sample in x to the next, y moves
// on by the golden section, which spreads the points most evenly over the pixel; x follows time likewise by
// the silver one.
Shot sample_shot(Rational time, Rational rate, const Quality *quality, int sample) {
    const double golden = (sqrt(5) - 1) / 2, silver = sqrt(2) - 1;
    int count = quality->samples;
    int column = sample * coprime_step(count, silver) % count;
    int row = column * coprime_step(count, golden) + count / 2;
    double open_seconds = count > 1 ? quality->shutter / 360 / rational_value(rate) : 0;
    return (Shot){
        .time = time,
        .rate = rate,
        .sample = sample,
        .delay = open_seconds * slot(sample, count),
        .offset_x = slot(column, count) - 0.5,
        .offset_y = slot(row, count) - 0.5,
    };
}
