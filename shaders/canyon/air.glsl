// What hangs between the eye and the rock: an even haze, and dust that catches the sun.
#include "camera.glsl"
#include "height.glsl"
#include "light.glsl"
#include "stagger.glsl"

const float DUST_REACH = 260.0, DUST_HEIGHT = 12.0, DUST_FREQUENCY = 0.012;
const float NEAR_PROBE = 12.0, FAR_PROBE = 40.0, PROBE_SOFTNESS = 5.0;
const vec3 WIND = vec3(0.01, 0.0, 0.004);

// Beer-Lambert: each unit of distance takes the same share of the light.
vec3 throughHaze(vec3 colour, vec3 ray, float distance) {
    return mix(mix(mix(HORIZON, BLUE_DISTANCE, blue), 0.6 * scatteredSunlight(), sunward(ray)), colour,
               exp(-0.0015 * haze * distance));
}

// Without its 1 / 4 pi. Positive `g` scatters forward.
float henyeyGreenstein(float cosine, float g) {
    float root = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return (1.0 - g * g) * root * root * root;
}

// In place of a whole shadow ray: how well a point some way toward the sun clears the rock.
float probe(Walk walk, float along) {
    return clamp(clearance(walk, along, true) * (1.0 / PROBE_SOFTNESS), 0.0, 1.0);
}

// exp(-thickness) for one stride's dust, in a third of the work. It is within 1e-5 at the default density.
float transmittance(float thickness) {
    float eighth = 1.0 - thickness * (1.0 / 8.0 - thickness * (1.0 / 128.0)), quarter = eighth * eighth;
    return (quarter * quarter) * (quarter * quarter);
}

// The light that the dust sends to the eye, and in alpha the share of what is behind it that gets through.
vec4 dustAlong(vec3 ray, float distance) {
    float stride = min(distance, DUST_REACH) / dust_steps;
    vec3 first = eye + ray * stride * stagger(0u, GOLDEN_SECTION),
         last = eye + ray * min(stride * dust_steps, reachBelow(HIGHEST_ROCK + PROBE_SOFTNESS, ray));
    // Probes at fixed distances miss what lies between and beyond them.
    vec2 probes =
        vec2(NEAR_PROBE, FAR_PROBE) * (clean_shadows ? 0.75 + 1.5 * stagger(1u, SILVER_SECTION) : 1.0);
    expectOnMap(eye + probes.y * toSun);
    expectOnMap(last);
    expectOnMap(last + probes.y * toSun);

    Walk near = walkFrom(first + probes.x * toSun, ray * stride),
         far = walkFrom(first + probes.y * toSun, ray * stride);
    vec3 voxel = toVoxels(DUST_FREQUENCY * (first + vec3(0, 0, noiseOrigin)) + WIND * time);
    vec3 voxelsPerStride = DUST_FREQUENCY * NOISE_SIDE * stride * ray;
    float atFloor = 0.012 * dust * stride;
    float thinned = atFloor * exp(-first.y / DUST_HEIGHT), thinning = exp(-ray.y * stride / DUST_HEIGHT);
    float through = 1.0, seen = 0.0, seenSunlit = 0.0, taken = 0.0;
    do {
        float thickness = min(thinned, atFloor) * (0.4 + noiseAtVoxels(voxel + voxelsPerStride * taken));
        seen += through * thickness;
        float sunlit = probe(far, taken);
        if (sunlit > 0.0) seenSunlit += through * thickness * sunlit * probe(near, taken);
        through *= transmittance(thickness);
        thinned *= thinning;
    } while (++taken < dust_steps);

    float phase = glare * henyeyGreenstein(dot(ray, toSun), 0.6);
    return vec4(0.8 * scatteredSunlight() * phase * seenSunlit + 0.15 * SKY_LIGHT * seen, through);
}
