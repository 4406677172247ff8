// Detail too fine to march through, which tilts the normal and shades the hollows (Blinn, 1978).
#include "camera.glsl"
#include "landform.glsl"

struct Detail {
    float height; // out of the surface
    float open;   // the share of the light around that reaches it
    float tone;   // from -1 to 1, by which its colour strays
};

float hardness(float bed) { return hashToUnit(pcg(uint(int(bed) + 1000))); }

// Hard beds stand out over soft ones, and each has flaked away in plates. `p.y` follows the strata.
Detail cliffDetail(vec3 p) {
    float plates = noise(p * vec3(0.014, 0.004, 0.012)), grit = noise(p * vec3(0.05, 0.09, 0.03));
    float beds = 0.42 * p.y + 0.5 * sin(0.61 * p.y) + 0.16 * sin(1.9 * p.y) + 1.1 * plates + 0.5 * grit;
    float bed = floor(beds), up = beds - bed, hard = hardness(bed), above = hardness(bed + 1.0);
    float lip = smoothstep(0.86, 1.0, up);

    // Plates line up within a bed, but not from one to the next.
    float plate = 19.0 * plates + 1.2 * grit + 3.0 * hard, edge = fract(plate),
          patina = hardness(floor(plate) + 7.0 * bed);
    float flaked = 3.3 * plates + 0.3 * (1.0 - lip) * (smoothstep(0.0, 0.25, edge) - edge);
    float jutting = 9.0 * (plates - 0.3) * (grit - 0.25) * (mix(hard, above, lip) - 0.5);
    float seams = 0.025 * (1.0 - hard) * sin(9.0 * p.y + 9.0 * grit + 3.0 * sin(2.3 * p.y));

    float overhung = smoothstep(0.35, 0.95, up) * clamp(0.4 + 1.4 * (above - hard), 0.15, 0.8);
    float cracked = 0.8 * patina * (1.0 - smoothstep(0.0, 0.18, edge));
    return Detail(jutting + flaked + seams + 0.8 * grit, (1.0 - overhung) * (1.0 - cracked),
                  0.9 * (hard - 0.5) + 0.9 * (patina - 0.5) + 2.0 * (grit - 0.5));
}

// The wind's ripples climb gently and drop steeply. They wander over low dunes, and fade out in patches.
Detail sandDetail(vec3 p) {
    float dunes = noise(vec3(0.006 * p.x, 0.2, 0.003 * p.z)),
          drift = noise(vec3(0.017 * p.x, 0.7, 0.013 * p.z));
    float along = fract(1.2 * p.x + 0.25 * p.z + 24.0 * dunes + 6.0 * drift);
    float crest = smoothstep(0.0, 0.72, along) - smoothstep(0.72, 1.0, along);
    float strength = smoothstep(0.15, 0.6, drift);
    return Detail(0.11 * strength * crest + 4.0 * dunes, 1.0 - 0.4 * strength * (1.0 - crest),
                  2.0 * (dunes - 0.5));
}

Detail detailAt(vec3 p, bool sandy) { return sandy ? sandDetail(p) : cliffDetail(p); }

// Tilts `normal` by `depth` times the detail's slope, which is measured over about a pixel.
Detail weather(inout vec3 normal, vec3 p, float distance, bool sandy, float depth) {
    vec3 across = normalize(cross(normal, sandy ? vec3(1, 0, 0) : vec3(0, 1, 0))), up = cross(across, normal);
    float e = 0.02 + 0.5 * BLUR_PER_UNIT * distance;
    Detail here = detailAt(p, sandy);
    vec2 rise =
        vec2(detailAt(p + e * across, sandy).height, detailAt(p + e * up, sandy).height) - here.height;
    normal = normalize(normal - depth / e * (rise.x * across + rise.y * up));
    return Detail(here.height, mix(1.0, here.open, min(depth, 1.0)), depth * here.tone);
}
