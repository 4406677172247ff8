// The terrain's height: from the maps if MAPPED, or else worked out afresh, which holds anywhere.
#include "light.glsl"
#include "maps.glsl"

layout(rgba32i, binding = 2) readonly uniform iimage2D heightMap;
layout(rgba32i, binding = 3) readonly uniform iimage2D shadeMap;

// Set once something was read beyond a map's edge: the pixel is then wrong, and must be drawn again unmapped.
// The maps are convex, so checking the two ends of a straight walk covers all of it.
bool strayed = false;

void expectOn(Map map, vec3 p) { strayed = strayed || MAPPED && !isOn(map, p.xz); }

float height(vec2 p) {
    if (!MAPPED) return exactHeight(p);
    vec2 cells = toCells(HEIGHT_MAP, p), within = fract(cells);
    ivec4 words = imageLoad(heightMap, ivec2(cells));
    return reliefOf(words) * terrace(blend(LEDGE, words, within)) + blend(REST, words, within);
}

float clearance(vec3 p) { return p.y - height(p.xz); }

// How far toward the sun the dust looks for rock.
const vec2 PROBE_REACH = vec2(12.0, 40.0);

vec2 heightsUnderProbes(vec2 p) {
    return vec2(height(p + PROBE_REACH.x * TO_SUN.xz), height(p + PROBE_REACH.y * TO_SUN.xz));
}

vec2 probeClearances(vec3 p) {
    vec2 altitudes = p.y + PROBE_REACH * TO_SUN.y;
    if (!MAPPED) return altitudes - heightsUnderProbes(p.xz);
    vec2 cells = toCells(SHADE_MAP, p.xz), within = fract(cells);
    ivec4 words = imageLoad(shadeMap, ivec2(cells));
    return altitudes - vec2(blend(NEAR_PROBE, words, within), blend(FAR_PROBE, words, within));
}
