// Fog, and the light that it scatters toward the eye. None of it is marched, so none of it depends on how
// many steps a ray took.
#include "materials.glsl"

// The fog is lit from the far end of the hall, so the deeper that a ray gets into it (0 to 1), the brighter.
vec3 haze(vec3 direction, float depth) {
    float aside = 1.0 - dot(direction, normalize(vec3(0.0, 0.1, -1.0)));
    vec3 halo = vec3(0.01, 0.11, 0.42) * exp(-8.0 * aside), core = vec3(0.2, 0.6, 0.9) * exp(-45.0 * aside);
    return depth * (vec3(0.004, 0.02, 0.07) + depth * (halo + depth * core));
}

// The share of light that survives so far.
float clarity(float travelled) {
    float depth = fog * travelled / 27.0;
    return exp(-depth * depth);
}

// Adds the glow around the orb, like that around an eclipse. It hides some of the blue, or it would be pink.
vec3 withCorona(vec3 behind, Ray ray, float travelled) {
    float closest = dot(ORB_CENTRE - ray.origin, ray.direction);
    float above = max(sphere(pointOn(ray, closest) - ORB_CENTRE, ORB_RADIUS), 0.0);
    float seen = smoothstep(-0.2, 0.0, travelled - closest) * step(0.0, closest);
    return mix(behind, AMBER * (1.0 + 9.0 * exp(-24.0 * above)), seen * exp(-3.2 * above));
}

// The ray crosses the plane of each great arch once, and picks up glow by how near it passes to the seam.
// Half a bay on, it crosses a sheet of moonlight that slants down from a window.
vec3 glowAndMoonlight(Ray ray, float travelled) {
    vec3 light = vec3(0.0);
    float metresPerZ = 1.0 / max(-ray.direction.z, 0.001);
    for (float pier = ceil(-ray.origin.z / BAY) - 1.0; pier <= LAST_PIER; pier++) {
        float toArch = (ray.origin.z + pier * BAY) * metresPerZ;
        vec2 crossing = untwist(pointOn(ray, toArch)).xy;
        float fromSeam = length(vec2(naveOutline(crossing) + SEAM_DEPTH, min(crossing.y - BASE_HEIGHT, 0.0)));
        float seen = smoothstep(-0.8, 0.0, travelled - toArch) * smoothstep(0.0, 2.0, toArch);
        light += seen * clarity(toArch) * CYAN * 0.14 * exp(-8.0 * fromSeam);

        float toBeam = toArch + 0.5 * BAY * metresPerZ;
        vec2 beam = untwist(pointOn(ray, toBeam)).xy - vec2(-NAVE_WIDTH, CLERESTORY_SPRING);
        float across = dot(beam, vec2(0.77, 0.64)), along = dot(beam, vec2(0.64, -0.77));
        float shaft =
            smoothstep(0.75, 0.3, abs(across)) * (0.8 + 0.2 * cos(14.0 * across)) * exp(-0.2 * abs(along));
        seen = smoothstep(-1.5, 1.5, travelled - toBeam) * smoothstep(2.0, 9.0, toBeam) *
               smoothstep(-0.5, 1.0, along);
        light += seen * clarity(toBeam) * shaft * fog * vec3(0.02, 0.06, 0.13);
        if (toBeam > travelled) break;
    }
    return light;
}

// The light that the air along a ray adds to what lies at its end.
vec3 airLight(Ray ray, float travelled) {
    vec3 fogLight = haze(ray.direction, 1.0 - clarity(travelled));
    return withCorona(fogLight, ray, travelled) + glowAndMoonlight(ray, travelled);
}
