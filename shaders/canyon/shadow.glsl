// How much of the sun a point sees.
#include "camera.glsl"
#include "height.glsl"
#include "light.glsl"

const float SHADOW_SHARPNESS = 10.0;

// The narrowest angle by which a walk toward the sun clears the rock gives a penumbra (Quilez, "Soft
// shadows"). A point that is not `facing` the sun ends its walk at once.
float rockShadow(vec3 p, bool facing, int budget) {
    float light = float(facing), along = 1.0;
    vec3 at;
    int taken = 0;
    do {
        at = p + TO_SUN * along;
        float gap = clearance(at);
        light = min(light, SHADOW_SHARPNESS * gap / along);
        along += clamp(0.5 * gap, 1.0, 25.0);
    } while (++taken < budget && light >= 0.01 &&
             SHADOW_SHARPNESS * (p.y + TO_SUN.y * along - HIGHEST_ROCK) <
                 light * along); // rock may yet matter
    expectOnMap(at);
    return max(light, 0.0);
}

// In axes that make the ship's bounding ellipsoid a unit sphere, how near the ray to the sun passes its centre.
float shipShadow(vec3 p) {
    const vec3 RADII = vec3(2.6, 0.5, 2.3);
    vec3 toShip = (shipPosition - p) * shipAxes / RADII, toSun = normalize(TO_SUN * shipAxes / RADII);
    float miss = length(toShip - toSun * max(dot(toShip, toSun), 0.0));
    return fighter ? mix(0.25, 1.0, smoothstep(0.8, 1.15, miss)) : 1.0;
}
