// What the rock looks like where a ray meets it.
#include "shadow.glsl"

struct Rock {
    vec3 position, normal, albedo;
    float sunlit; // the share of the sun that reaches it
};

// Central differences, spaced wider with distance so that detail smaller than a pixel does not sparkle.
vec3 rockNormal(vec3 p, float distance) {
    vec2 e = vec2(0.15 + BLUR_PER_UNIT * distance, 0.0);
    expectOnMap(p - e.xyx);
    expectOnMap(p + e.xyx);
    return normalize(vec3(height(p.xz - e.xy) - height(p.xz + e.xy), 2.0 * e.x,
                          height(p.xz - e.yx) - height(p.xz + e.yx)));
}

vec3 rockAlbedo(vec3 p, vec3 normal) {
    const vec3 RED = vec3(0.55, 0.22, 0.12), ORANGE = vec3(0.75, 0.42, 0.22), PALE = vec3(0.82, 0.68, 0.5);
    const vec3 DARK = vec3(0.35, 0.2, 0.14), SAND = vec3(0.78, 0.6, 0.42);
    p.z += noiseOrigin;

    float stratum = 0.22 * p.y + 3.0 * noise(vec3(0.01 * p.xz, 0.37));
    vec3 colour = mix(RED, ORANGE, smoothstep(0.3, 0.7, fract(0.37 * stratum)));
    colour = mix(colour, PALE, 0.8 * smoothstep(0.75, 0.95, fract(0.21 * stratum)));
    colour = mix(colour, DARK, 0.7 * smoothstep(0.8, 0.95, fract(0.53 * stratum)));

    float level = smoothstep(0.6, 0.9, normal.y);
    float streak = smoothstep(0.5, 0.8, noise(vec3(0.05 * (p.x + p.z), 0.004 * p.y, 0.83)));
    return mix(colour, SAND, level) * (1.0 - 0.45 * streak * (1.0 - level));
}

Rock rockAt(vec3 ray, float distance) {
    const int SHADOW_STEPS = 24;
    const float LIFT = 0.3; // off the surface, so that it does not shadow itself
    vec3 p = eye + ray * distance, normal = rockNormal(p, distance);
    float sunlit = rockShadow(p + LIFT * normal, dot(normal, toSun) > 0.0, SHADOW_STEPS) * shipShadow(p);
    return Rock(p, normal, rockAlbedo(p, normal), sunlit);
}

vec3 lightRock(Rock rock) {
    vec3 direct = sunlight() * max(dot(rock.normal, toSun), 0.0) * rock.sunlit;
    vec3 ambient =
        SKY_LIGHT * 0.25 * (0.5 + 0.5 * rock.normal.y) + BOUNCE_LIGHT * 0.12 * (1.0 - rock.normal.y);
    float openness = mix(0.5, 1.0, smoothstep(0.0, 30.0, rock.position.y)); // the floor sees little sky
    return rock.albedo * (direct + ambient * openness);
}
