// What hangs between the eye and the rock: an even haze, and dust that catches the sun.
#include "camera.glsl"
#include "height.glsl"
#include "light.glsl"

uniform int sampleIndex;

const int DUST_SAMPLES = 16;
const float DUST_REACH = 260.0, DUST_HEIGHT = 12.0, DUST_FREQUENCY = 0.012;
const float NEAR_PROBE = 12.0, FAR_PROBE = 40.0, PROBE_SOFTNESS = 5.0;
const vec3 WIND = vec3(0.01, 0.0, 0.004);

// Beer-Lambert: each unit of distance takes the same share of the light.
vec3 throughHaze(vec3 colour, vec3 ray, float distance) {
    return mix(mix(HORIZON, 0.6 * sunlight(), sunward(ray)), colour, exp(-0.0015 * haze * distance));
}

// Without its 1 / 4 pi. Positive `g` scatters forward.
float henyeyGreenstein(float cosine, float g) {
    float root = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return (1.0 - g * g) * root * root * root;
}

// Each pixel starts at its own fraction of a stride, which turns stripes into grain. Further samples of the
// pixel move on by the golden section, so the grain averages away.
float dustJitter() { return fract(random(uvec3(gl_FragCoord.xy, 0)) + 0.618034 * float(sampleIndex)); }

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
    float stride = min(distance, DUST_REACH) / DUST_SAMPLES;
    vec3 first = eye + ray * stride * dustJitter(),
         last = eye + ray * min(stride * DUST_SAMPLES, reachBelow(HIGHEST_ROCK + PROBE_SOFTNESS, ray));
    expectOnMap(eye + FAR_PROBE * toSun);
    expectOnMap(last);
    expectOnMap(last + FAR_PROBE * toSun);

    Walk near = walkFrom(first + NEAR_PROBE * toSun, ray * stride),
         far = walkFrom(first + FAR_PROBE * toSun, ray * stride);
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
    } while (++taken < DUST_SAMPLES);

    float phase = glare * henyeyGreenstein(dot(ray, toSun), 0.6);
    return vec4(0.8 * sunlight() * phase * seenSunlit + 0.15 * SKY_LIGHT * seen, through);
}
