// How much of the sun a point sees.
#include "camera.glsl"
#include "height.glsl"
#include "light.glsl"

const float SHADOW_SHARPNESS = 10.0;

// The narrowest angle by which a walk toward the sun clears the rock gives a penumbra (Quilez, "Soft
// shadows"). A point that is not `facing` the sun ends its walk at once.
float rockShadow(vec3 p, bool facing, int budget) {
    Walk walk = walkFrom(p, toSun);
    float light = float(facing), next = 1.0, here;
    int taken = 0;
    do {
        here = next;
        float gap = clearance(walk, here);
        light = min(light, gap * (SHADOW_SHARPNESS / here));
        next += clamp(0.5 * gap, 1.0, 25.0);
    } while (++taken < budget && light >= 0.01 &&
             SHADOW_SHARPNESS * (p.y - HIGHEST_ROCK + toSun.y * next) < light * next); // rock may yet matter
    expectOnMap(p + toSun * here);
    return max(light, 0.0);
}

// In axes that make the ship's bounding ellipsoid a unit sphere, how near the ray to the sun passes its centre.
float shipShadow(vec3 p) {
    const vec3 RADII = vec3(2.6, 0.5, 2.3);
    vec3 toShip = (shipPosition - p) * shipAxes / RADII, along = normalize(toSun * shipAxes / RADII);
    float miss = length(toShip - along * max(dot(toShip, along), 0.0));
    return fighter ? mix(0.25, 1.0, smoothstep(0.8, 1.15, miss)) : 1.0;
}
