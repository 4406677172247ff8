// What hangs between the eye and the rock: an even haze, and dust that catches the sun.
#include "light.glsl"
#include "march.glsl"

uniform int sampleIndex;

const int DUST_SAMPLES = 16;
const float DUST_REACH = 260.0, DUST_HEIGHT = 12.0;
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

// In place of a whole shadow ray: how well a point, `reach` toward the sun from `p`, clears the rock.
float probe(vec3 p, float reach) {
    p += reach * TO_SUN;
    return clamp((p.y - height(p.xz, true)) * (1.0 / PROBE_SOFTNESS), 0.0, 1.0);
}

// The light that the dust sends to the eye, and in alpha the share of what is behind it that gets through.
vec4 dustAlong(vec3 ray, float distance) {
    float stride = min(distance, DUST_REACH) / DUST_SAMPLES;
    vec3 at = eye + ray * stride * dustJitter(), drift = WIND * time + vec3(0, 0, 0.012 * noiseOrigin);
    float thinning = exp(-at.y / DUST_HEIGHT), thinningPerStride = exp(-ray.y * stride / DUST_HEIGHT);
    float through = 1.0, seen = 0.0, seenSunlit = 0.0;
    vec3 last = eye + ray * min(stride * DUST_SAMPLES, reachBelow(HIGHEST_ROCK + PROBE_SOFTNESS, ray));
    expectOnMap(eye + FAR_PROBE * TO_SUN);
    expectOnMap(last);
    expectOnMap(last + FAR_PROBE * TO_SUN);
    int taken = 0;
    do {
        float thickness = min(thinning, 1.0) * (0.4 + noise(0.012 * at + drift)) * (0.012 * dust * stride);
        seen += through * thickness;
        seenSunlit += through * thickness * probe(at, NEAR_PROBE) * probe(at, FAR_PROBE);
        through *= exp(-thickness);
        thinning *= thinningPerStride;
        at += ray * stride;
    } while (++taken < DUST_SAMPLES);

    float phase = glare * henyeyGreenstein(dot(ray, TO_SUN), 0.6);
    return vec4(0.8 * sunlight() * phase * seenSunlit + 0.15 * SKY_LIGHT * seen, through);
}
