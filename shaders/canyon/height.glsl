// The terrain's height: from the map if MAPPED, or else worked out afresh, which holds anywhere.
#include "map.glsl"

layout(rgba32i, binding = 2) readonly uniform iimage2D heightMap;

// Set once something was read beyond the map's edge: the pixel is then wrong, and must be drawn again unmapped.
// The map is convex, so checking the two ends of a straight walk covers all of it.
bool strayed = false;

void expectOnMap(vec3 p) { strayed = strayed || MAPPED && !isOnMap(p.xz); }

// A `rough` height may be off by half a unit.
float height(vec2 p, bool rough) {
    if (!MAPPED) return exactHeight(p);
    vec2 cells = toCells(p), within = fract(cells);
    ivec4 words = imageLoad(heightMap, ivec2(cells));
    vec4 rests = countsOf(REST, words);
    float ledge = valueOf(LEDGE, bilinear(countsOf(LEDGE, words), within));
    return reliefOf(words) * terrace(ledge) + valueOf(REST, rough ? rests.x : bilinear(rests, within));
}

float height(vec2 p) { return height(p, false); }

float clearance(vec3 p) { return p.y - height(p.xz); }
