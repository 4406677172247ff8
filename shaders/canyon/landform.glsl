// The shape of the land: a floor and a plateau, joined by five terraces either side of a winding line.
#include "noise.glsl"

uniform sampler2D noiseSlices;
uniform float courseOrigin; // add to z before following the course

const float DETAIL_SHIFT = 0.3;

// The height's three ingredients. They are smooth, where the height is not.
struct Landform {
    float ground, mesa;
    float ledge; // 0 where the wall starts, and LEDGES at the rim; it stops a whole tread beyond each
};

Landform landformAt(vec2 p) {
    vec2 coarse = textureLod(noiseSlices, 0.0021 * (p + vec2(0, noiseOrigin)), 0.0).rg - 0.5;
    vec2 detail = textureLod(noiseSlices, DETAIL_FREQUENCY * p + DETAIL_SHIFT, 0.0).ba - 0.5;
    float z = p.y + courseOrigin;
    float halfWidthsOut = (abs(p.x - CENTRE_LINE(z)) + 10.0 * detail.r) / HALF_WIDTH(z);
    return Landform(
        2.5 * coarse.g, 70.0 + 40.0 * coarse.r + 12.0 * detail.g,
        clamp(LEDGES * (halfWidthsOut - WALL_FOOT) / (WALL_RIM - WALL_FOOT), 0.0, LEDGES + TREAD));
}

// A staircase that climbs by 1 for each ledge. Each is flat for over half its width, then rises steeply.
float terrace(float ledge) {
    float rise = max(fract(ledge) * (1.0 / (1.0 - TREAD)) - TREAD / (1.0 - TREAD), 0.0);
    return floor(ledge) + (rise * rise) * (3.0 - 2.0 * rise);
}

float exactHeight(vec2 p) {
    Landform land = landformAt(p);
    return mix(land.ground, land.mesa, terrace(land.ledge) / LEDGES);
}
