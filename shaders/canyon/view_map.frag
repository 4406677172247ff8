// The terrain from above, centred on the ship, which flies to the right.
#include "lib/colour.glsl"
#include "rock.glsl"

out vec4 result;

const float UNITS_HIGH = 320.0;

// 1 inside a shape and 0 outside, blended over a pixel.
float cover(float signedDistance) { return clamp(0.5 - signedDistance * size.y / UNITS_HIGH, 0.0, 1.0); }

// A dart that points along +z, drawn several times larger than the ship.
float dartDistance(vec2 p) {
    return max(0.89 * abs(p.x) + 0.45 * p.y - 5.0, -0.93 * p.y - 0.37 * abs(p.x) - 3.0);
}

void main() {
    vec2 spot = vec2(0, shipPosition.z) + (gl_FragCoord.xy + jitter - 0.5 * size).yx * UNITS_HIGH / size.y;
    vec3 p = vec3(spot.x, height(spot), spot.y), normal = rockNormal(p, 0.0);
    float hillshade = 0.35 + 0.65 * max(dot(normal, normalize(toSun + vec3(0, 0.5, 0))), 0.0);
    vec3 colour = encodeSrgb(rockAlbedo(p, normal) * hillshade * mix(0.25, 1.3, p.y / HIGHEST_ROCK));

    float offCourse = abs(p.x - CENTRE_LINE(p.z + courseOrigin));
    colour = mix(colour, vec3(0.4, 0.8, 1.0), cover(offCourse - 0.9) * (p.z < shipPosition.z ? 1.0 : 0.45));
    vec2 heading = normalize(shipAxes[2].xz), fromShip = spot - shipPosition.xz;
    float dart = dartDistance(vec2(dot(fromShip, vec2(heading.y, -heading.x)), dot(fromShip, heading)));
    if (fighter) colour = mix(mix(colour, vec3(0), cover(dart - 1.2)), vec3(1), cover(dart));
    result = vec4(colour, 1.0);
}
