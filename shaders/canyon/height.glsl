// The terrain's height: from the map if MAPPED, or else worked out afresh, which holds anywhere.
#include "map.glsl"

layout(rgba32i) readonly uniform iimage2D heightMap;

// Set once something was read beyond the map's edge: the pixel is then wrong, and must be drawn again unmapped.
// The map is convex, so checking the two ends of a straight walk covers all of it.
bool strayed = false;

void expectOnMap(vec3 p) { strayed = strayed || MAPPED && !isOnMap(p.xz); }

// A `rough` height may be off by half a unit.
float heightAtCells(vec2 cells, bool rough) {
    if (!MAPPED) return exactHeight(fromCells(cells));
    ivec4 words = imageLoad(heightMap, ivec2(cells.yx));
    float ledge = LEDGE_QUANTUM * across(ledgeOf(words), fract(cells));
    float rest = REST_QUANTUM * (rough ? restOf(words).x : across(restOf(words), fract(cells)));
    return reliefOf(words) * (1.0 / LEDGES) * terrace(ledge) + rest;
}

float height(vec2 p) { return heightAtCells(toCells(p), false); }

// A straight line with its x and z in the map's cells, which spares each step along it the conversion.
struct Walk {
    vec3 start, direction;
};

Walk walkFrom(vec3 p, vec3 direction) {
    return Walk(vec3(toCells(p.xz), p.y).xzy, direction * vec3(CELLS_PER_UNIT, 1, CELLS_PER_UNIT));
}

// How far above the ground the line is, `along` units from its start.
float clearance(Walk walk, float along, bool rough) {
    vec3 at = walk.start + walk.direction * along;
    return at.y - heightAtCells(at.xz, rough);
}

float clearance(Walk walk, float along) { return clearance(walk, along, false); }
