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

// The glow around the seam of a great arch, at `p` in the arch's plane.
vec3 seamGlow(vec2 p) {
    float fromSeam = length(vec2(naveOutline(p) + SEAM_DEPTH, min(p.y - BASE_HEIGHT, 0.0)));
    return 0.14 * CYAN * exp(-8.0 * fromSeam);
}

// A streaked shaft that slants down from a window on the left, at `p` in the window's plane.
vec3 moonbeam(vec2 p) {
    vec2 beam = rotate(p - vec2(-NAVE_WIDTH, CLERESTORY_SPRING), radians(50.0)); // x along it, y across
    if (abs(beam.y) > 0.75) return vec3(0.0);
    float along = smoothstep(-0.5, 1.0, beam.x) * exp(-0.2 * abs(beam.x));
    float across = (1.0 - smoothstep(0.3, 0.75, abs(beam.y))) * (0.8 + 0.2 * cos(14.0 * beam.y));
    return fog * along * across * vec3(0.02, 0.06, 0.13);
}

// Both are flat sheets across the nave, so one sample of each in a bay is exact. A sheet fades where it
// meets a surface or nears the camera, which hides that it is flat.
vec3 sheetsOfLight(Ray ray, float travelled) {
    vec3 light = vec3(0.0);
    float metresPerZ = 1.0 / max(-ray.direction.z, 0.001);
    for (float pier = floor(-ray.origin.z / BAY); pier <= LAST_PIER; pier++) {
        float toArch = (ray.origin.z + pier * BAY) * metresPerZ, toBeam = toArch + 0.5 * BAY * metresPerZ;
        float archSeen = smoothstep(-0.8, 0.0, travelled - toArch) * smoothstep(0.0, 2.0, toArch);
        float beamSeen = smoothstep(-1.5, 1.5, travelled - toBeam) * smoothstep(2.0, 9.0, toBeam);
        light += archSeen * clarity(toArch) * seamGlow(untwist(pointOn(ray, toArch)).xy);
        vec3 beam = moonbeam(untwist(pointOn(ray, toBeam)).xy);
        if (beam.b > 0.0) light += beamSeen * clarity(toBeam) * beam;
        if (toBeam > travelled) break;
    }
    return light;
}

// The light that the air along a ray adds to what lies at its end.
vec3 airLight(Ray ray, float travelled) {
    vec3 fogLight = haze(ray.direction, 1.0 - clarity(travelled));
    return withCorona(fogLight, ray, travelled) + sheetsOfLight(ray, travelled);
}
