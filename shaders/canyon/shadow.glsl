// How much of the sun a point sees.
#include "camera.glsl"
#include "height.glsl"
#include "light.glsl"
#include "stagger.glsl"

const float SHADOW_SHARPNESS = 10.0;

// The narrowest angle by which a walk toward the sun clears the rock gives a penumbra (Quilez, "Soft
// shadows"). A point that is not `facing` the sun ends its walk at once.
float quickShadow(vec3 p, bool facing, int budget) {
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

// That walk's steps follow the ground, so it ends early beside a wall, where light then leaks, and it hops over the
// corners of ledges, which leaves teeth. This one goes equally far from every point, in strides that grow.
// The farthest rock counts for less and less: so low a sun would otherwise never reach the floor.
float cleanShadow(vec3 p, bool facing) {
    const int STRIDES = 18;
    const float NEAREST = 1.0, REACH = 125.0, GROWTH = pow(REACH / NEAREST, 1.0 / STRIDES);
    Walk walk = walkFrom(p, toSun);
    float light = float(facing), here = NEAREST * pow(GROWTH, stagger(1u, GOLDEN_SECTION));
    int taken = 0;
    do {
        light = min(light, max(clearance(walk, here) * (SHADOW_SHARPNESS / here),
                               smoothstep(0.45 * REACH, REACH, here)));
        here *= GROWTH;
    } while (++taken < STRIDES && light > 0.0);
    expectOnMap(p + toSun * here / GROWTH);
    return max(light, 0.0);
}

float rockShadow(vec3 p, bool facing, int budget) {
    return clean_shadows ? cleanShadow(p, facing) : quickShadow(p, facing, budget);
}

// How near the ray to the sun passes the centre of an ellipsoid on the ship, in axes that make that a unit sphere.
// Its z is sheared by `sweep` for each unit of x.
float missBy(vec3 p, vec3 centre, vec3 radii, float sweep) {
    vec3 toCentre = (shipPosition - p) * shipAxes + centre, along = toSun * shipAxes;
    toCentre.z += sweep * toCentre.x;
    along.z += sweep * along.x;
    toCentre /= radii;
    along = normalize(along / radii);
    return length(toCentre - along * max(dot(toCentre, along), 0.0));
}

// One blob, or else a body and two wings.
float shipShadow(vec3 p) {
    if (!clean_shadows)
        return mix(0.25, 1.0, smoothstep(0.8, 1.15, missBy(p, vec3(0), vec3(2.6, 0.5, 2.3), 0.0)));
    float miss = missBy(p, vec3(0, 0, 0.15), vec3(0.6, 0.45, 2.2), 0.0);
    for (float side = -1.0; side <= 1.0; side += 2.0)
        miss = min(miss, missBy(p, vec3(0.6 * side, 0, -0.45), vec3(2.1, 0.25, 0.85), 0.55 * side));
    return smoothstep(0.85, 1.1, miss);
}
