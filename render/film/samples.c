#include "film/samples.h"

// The digits of `index` in `base`, mirrored about the point: van der Corput's sequence.
static double radical_inverse(int index, int base) {
    return index == 0 ? 0 : (index % base + radical_inverse(index / base, base)) / base;
}

// The middle of the slot, among `count` equal ones in [0, 1), that has the same rank as this sample's value.
static double slot_by_rank(int sample, int count, int base) {
    double value = radical_inverse(sample, base);
    int rank = 0;
    for (int other = 0; other < count; other++) rank += radical_inverse(other, base) < value;
    return (rank + 0.5) / count;
}

// Hammersley's points in time, x and y. Each axis is cut into as many slots as there are samples, and each slot
// gets exactly one, which is the best that so many samples can do for upright edges and sudden changes.
Shot sample_shot(Rational time, Rational rate, const Quality *quality, int sample) {
    int count = quality->samples;
    double open_seconds = count > 1 ? quality->shutter / 360 / rational_value(rate) : 0;
    return (Shot){
        .time = time,
        .rate = rate,
        .sample = sample,
        .delay = open_seconds * (sample + 0.5) / count,
        .offset_x = slot_by_rank(sample, count, 2) - 0.5,
        .offset_y = slot_by_rank(sample, count, 3) - 0.5,
    };
}
