// What the rock looks like where a ray meets it.
#include "shadow.glsl"
#include "weathering.glsl"

struct Rock {
    vec3 position, normal, albedo;
    float sunlit; // the share of the sun that reaches it
    float open;   // and of the light around
};

// Central differences, spaced wider with distance so that detail smaller than a pixel does not sparkle.
vec3 rockNormal(vec3 p, float distance) {
    vec2 e = vec2(0.15 + BLUR_PER_UNIT * distance, 0.0);
    expectOnMap(p - e.xyx);
    expectOnMap(p + e.xyx);
    return normalize(vec3(height(p.xz - e.xy) - height(p.xz + e.xy), 2.0 * e.x,
                          height(p.xz - e.yx) - height(p.xz + e.yx)));
}

// How far the strata are pushed up here. Beds that stand out lie flatter, as real ones do.
float strataWarp(vec3 p) {
    return mix(3.0, 1.0, min(relief, 1.0)) * noise(vec3(0.01 * (p.xz + vec2(0, noiseOrigin)), 0.37));
}

float sandiness(vec3 normal) { return smoothstep(0.6, 0.9, normal.y); }

// Rippled sand is warmer than the plain, and rusty up on the plateau.
vec3 duneColour(float y) {
    return mix(vec3(0.85, 0.53, 0.29), vec3(0.62, 0.25, 0.1), smoothstep(20.0, 65.0, y));
}

vec3 rockAlbedo(vec3 p, vec3 normal) {
    const vec3 RED = vec3(0.55, 0.22, 0.12), ORANGE = vec3(0.75, 0.42, 0.22), PALE = vec3(0.82, 0.68, 0.5);
    const vec3 DARK = vec3(0.35, 0.2, 0.14), SAND = vec3(0.78, 0.6, 0.42);
    float stratum = 0.22 * p.y + strataWarp(p);
    p.z += noiseOrigin;
    vec3 colour = mix(RED, ORANGE, smoothstep(0.3, 0.7, fract(0.37 * stratum)));
    colour = mix(colour, PALE, 0.8 * smoothstep(0.75, 0.95, fract(0.21 * stratum)));
    colour = mix(colour, DARK, 0.7 * smoothstep(0.8, 0.95, fract(0.53 * stratum)));

    float level = sandiness(normal);
    float streak = smoothstep(0.5, 0.8, noise(vec3(0.05 * (p.x + p.z), 0.004 * p.y, 0.83)));
    return mix(colour, mix(SAND, duneColour(p.y), min(ripples, 1.0)), level) *
           (1.0 - 0.45 * streak * (1.0 - level));
}

// The detail fades out where cliff turns to sand, so that only one of the two is ever needed.
void addDetail(inout Rock rock, float distance) {
    float level = sandiness(rock.normal);
    bool sandy = level > 0.5;
    vec3 p = rock.position + vec3(0, strataWarp(rock.position) / 0.22, noiseOrigin);
    Detail detail =
        weather(rock.normal, p, distance, sandy, abs(2.0 * level - 1.0) * (sandy ? ripples : relief));
    rock.albedo *= max(1.0 + vec3(0.3, 0.42, 0.5) * detail.tone, 0.0);
    rock.open *= detail.open;
    rock.sunlit *= detail.open;
}

// Less at the foot of a cliff, where the land on either side is higher.
float openness(vec3 p) {
    vec3 aside = vec3(1.0 + 5.0 * stagger(2u, GOLDEN_SECTION), 0, 0);
    expectOnMap(p - aside);
    expectOnMap(p + aside);
    float sunk = 0.5 * (height(p.xz - aside.xz) + height(p.xz + aside.xz)) - p.y;
    return 1.0 - 0.6 * smoothstep(-2.0, 9.0, sunk);
}

Rock rockAt(vec3 ray, float distance) {
    const int SHADOW_STEPS = 24;
    const float LIFT = 0.3; // off the surface, so that it does not shadow itself
    vec3 p = eye + ray * distance, normal = rockNormal(p, distance);
    float sunlit = rockShadow(p + LIFT * normal, dot(normal, toSun) > 0.0, SHADOW_STEPS) *
                   (fighter ? shipShadow(p) : 1.0);
    Rock rock = Rock(p, normal, rockAlbedo(p, normal), sunlit, bounce > 0.0 ? openness(p) : 1.0);
    if (relief > 0.0 || ripples > 0.0) addDetail(rock, distance);
    return rock;
}

vec3 lightRock(Rock rock) {
    vec3 direct = sunlight() * max(dot(rock.normal, toSun), 0.0) * rock.sunlit;
    vec3 ambient =
        SKY_LIGHT * 0.25 * (0.5 + 0.5 * rock.normal.y) + BOUNCE_LIGHT * 0.12 * (1.0 - rock.normal.y);
    if (bounce > 0.0) ambient = ambient * max(1.0 - bounce, 0.3) + bouncedLight(rock.normal);
    float deep = mix(0.5, 1.0, smoothstep(0.0, 30.0, rock.position.y)); // the floor sees little sky
    return rock.albedo * (direct + ambient * deep * rock.open);
}
