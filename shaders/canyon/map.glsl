// A map of the land around the origin, which makes a height cost one load. Its cells lie between the detail
// noise's own texels, so blending a cell's corners repeats what reading the noise would do.
//
// Terraces are too sharp to blend, so they are applied after the read:
//     height = relief * terrace(ledge) + rest
// A texel has a word for each corner, with its ledge and its rest. The relief is one number for the whole cell,
// a byte split between two of the words; each corner's rest makes the height exact there.
#include "cell.glsl"
#include "landform.glsl"

const float CELLS_PER_UNIT = DETAIL_FREQUENCY * NOISE_SIDE;
const vec2 MAP_SIZE = vec2(MAP_WIDTH, MAP_LENGTH);
const vec2 MAP_ORIGIN = vec2(MAP_LEFT, MAP_BEHIND) + fract(DETAIL_SHIFT * NOISE_SIDE - 0.5);

vec2 toCells(vec2 p) { return p * CELLS_PER_UNIT + MAP_ORIGIN; }
vec2 fromCells(vec2 cells) { return (cells - MAP_ORIGIN) / CELLS_PER_UNIT; }

bool isOnMap(vec2 p) { return all(lessThan(abs(toCells(p) - 0.5 * MAP_SIZE), 0.5 * MAP_SIZE)); }

// A number from `low` to `high`, kept in some of a word's bits.
struct Field {
    int offset, bits;
    float low, high;
};

const Field LEDGE = Field(17, 15, -1.0, LEDGES + 1.0), REST = Field(4, 13, -1.5, 1.5);
const float LEAST_RELIEF = 48.0, RELIEF_QUANTUM = 0.1875;

float quantum(Field field) { return (field.high - field.low) / float((1 << field.bits) - 1); }

ivec4 pack(Field field, vec4 corners) {
    return ivec4(round((clamp(corners, field.low, field.high) - field.low) / quantum(field))) << field.offset;
}

vec4 countsOf(Field field, ivec4 words) {
    return vec4(ivec4(uvec4(words) >> field.offset) & (1 << field.bits) - 1);
}
float valueOf(Field field, float counts) { return field.low + quantum(field) * counts; }

ivec4 packRelief(float relief) {
    int counts = int(round((relief - LEAST_RELIEF) / RELIEF_QUANTUM));
    return ivec4(counts >> 4, counts & 15, 0, 0);
}

float reliefOf(ivec4 words) {
    return LEAST_RELIEF + RELIEF_QUANTUM * float((words.x & 15) << 4 | words.y & 15);
}
