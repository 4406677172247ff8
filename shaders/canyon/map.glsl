// A map of the land around the origin, which makes a height cost one load. Its cells lie between the detail
// noise's own texels, so blending across a cell repeats what reading the noise would do. Rays run
// mostly along z, so the rows of its texture do too.
//
// Terraces are too sharp to blend, so they are applied after the read:
//     height = relief * terrace(ledge) + rest
// The relief is one number for the whole cell, and the rest makes the height exact at each corner.
#include "landform.glsl"

const float CELLS_PER_UNIT = DETAIL_FREQUENCY * NOISE_SIDE;
const vec2 MAP_SIZE = vec2(MAP_WIDTH, MAP_LENGTH);
const vec2 MAP_ORIGIN = vec2(MAP_LEFT, MAP_BEHIND) + fract(DETAIL_SHIFT * NOISE_SIDE - 0.5);

vec2 toCells(vec2 p) { return p * CELLS_PER_UNIT + MAP_ORIGIN; }
vec2 fromCells(vec2 cells) { return (cells - MAP_ORIGIN) / CELLS_PER_UNIT; }

bool isOnMap(vec2 p) { return all(lessThan(abs(toCells(p) - 0.5 * MAP_SIZE), 0.5 * MAP_SIZE)); }

// A bilinear patch is four whole numbers of quanta: its value at the first corner, its slopes, and its twist.
// A texel's four words hold the ledge's patch above the rest's. Twists are small, which leaves the last word
// room for the relief.
const ivec4 LEDGE_BITS = ivec4(16, 16, 16, 11), REST_BITS = ivec4(16, 16, 16, 14);
const int RELIEF_BITS = 7;
const float LEDGE_QUANTUM = 1.0 / 5632.0, REST_QUANTUM = 1.0 / 12288.0, RELIEF_QUANTUM = 0.25;
const float LEAST_RELIEF = 51.0;

ivec4 patchThrough(vec4 corners, float quantum, ivec4 bits) {
    ivec4 c = ivec4(round(corners / quantum)), largest = (ivec4(1) << bits - 1) - 1;
    return clamp(ivec4(c.x, c.y - c.x, c.z - c.x, c.x - c.y - c.z + c.w), -largest, largest) &
           2 * largest + 1;
}

float across(ivec4 terms, vec2 at) { return (terms.x + terms.y * at.x) + (terms.z + terms.w * at.x) * at.y; }

ivec4 ledgeOf(ivec4 words) { return words >> 32 - LEDGE_BITS; }
ivec4 restOf(ivec4 words) { return words << LEDGE_BITS >> 32 - REST_BITS; }
float reliefOf(ivec4 words) { return LEAST_RELIEF + RELIEF_QUANTUM * (words.w & (1 << RELIEF_BITS) - 1); }

// Each argument has the cell's corners, in the order (0, 0), (1, 0), (0, 1), (1, 1).
ivec4 packCell(vec4 ground, vec4 mesa, vec4 ledge) {
    ivec4 words = ivec4(0, 0, 0, round((dot(mesa - ground, vec4(0.25)) - LEAST_RELIEF) / RELIEF_QUANTUM));
    vec4 climbed = vec4(terrace(ledge.x), terrace(ledge.y), terrace(ledge.z), terrace(ledge.w)) / LEDGES;
    vec4 rest = mix(ground, mesa, climbed) - reliefOf(words) * climbed;
    return words | patchThrough(ledge, LEDGE_QUANTUM, LEDGE_BITS) << 32 - LEDGE_BITS |
           patchThrough(rest, REST_QUANTUM, REST_BITS) << 32 - LEDGE_BITS - REST_BITS;
}
