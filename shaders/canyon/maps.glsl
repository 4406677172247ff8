// Two maps of the land around the origin, which make a height cost one load. Their cells lie between the
// detail noise's own texels, so blending a cell's corners repeats what reading the noise would do.
#include "cell.glsl"
#include "landform.glsl"

const float CELLS_PER_UNIT = DETAIL_FREQUENCY * NOISE_SIDE;
const float CELL_PHASE = fract(DETAIL_SHIFT * NOISE_SIDE - 0.5);

struct Map {
    vec2 origin, size; // in cells
};

const Map HEIGHT_MAP =
    Map(vec2(HEIGHT_MAP_LEFT, HEIGHT_MAP_BEHIND), vec2(HEIGHT_MAP_WIDTH, HEIGHT_MAP_LENGTH));
const Map SHADE_MAP = Map(vec2(SHADE_MAP_LEFT, SHADE_MAP_BEHIND), vec2(SHADE_MAP_WIDTH, SHADE_MAP_LENGTH));

vec2 toCells(Map map, vec2 p) { return p * CELLS_PER_UNIT + (map.origin + CELL_PHASE); }
vec2 fromCells(Map map, vec2 cells) { return (cells - map.origin - CELL_PHASE) / CELLS_PER_UNIT; }

bool isOn(Map map, vec2 p) { return all(lessThan(abs(toCells(map, p) - 0.5 * map.size), 0.5 * map.size)); }

// A number from `low` to `high`, kept in some of a word's bits.
struct Field {
    int offset, bits;
    float low, high;
};

float quantum(Field field) { return (field.high - field.low) / float((1 << field.bits) - 1); }

ivec4 pack(Field field, vec4 corners) {
    return ivec4(round((clamp(corners, field.low, field.high) - field.low) / quantum(field))) << field.offset;
}

ivec4 bitsOf(Field field, ivec4 words) { return ivec4(uvec4(words) >> field.offset) & (1 << field.bits) - 1; }

float blend(Field field, ivec4 words, vec2 within) {
    return field.low + quantum(field) * bilinear(vec4(bitsOf(field, words)), within);
}

// The height map. Terraces are too sharp to blend, so they are applied after the read:
//     height = relief * terrace(ledge) + rest
// The relief is one number for the cell, a byte in two halves; each corner's rest makes it exact there.
const Field LEDGE = Field(18, 14, -1.0, LEDGES + 1.0), REST = Field(4, 14, -3.0, 3.0);
const float LEAST_RELIEF = 48.0, RELIEF_QUANTUM = 0.1875;

float reliefOf(ivec4 words) {
    return LEAST_RELIEF + RELIEF_QUANTUM * float((words.x & 15) << 4 | words.y & 15);
}

// The shade map: the heights that the dust's two probes toward the sun pass over.
const Field NEAR_PROBE = Field(0, 16, -2.0, HIGHEST_ROCK), FAR_PROBE = Field(16, 16, -2.0, HIGHEST_ROCK);
