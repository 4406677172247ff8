// The sky: a gradient, the ringed giant and the sun.
#include "light.glsl"
#include "noise.glsl"

const vec3 GIANT = 4000.0 * normalize(vec3(0.5, 0.35, 0.8)), GIANT_POLE = normalize(vec3(0.3, 1.0, 0.2));
const float GIANT_RADIUS = 900.0;

// Bands of every width, from 0 to 1.
float grooves(float across, float frequency) {
    return mix(noise(vec3(frequency * across, 0.21, 0.6)), noise(vec3(7.0 * frequency * across, 0.45, 0.1)),
               0.45);
}

// What clear air shows: belts about the pole, stirred by storms.
vec3 giantBelts(vec3 normal) {
    float latitude = dot(normal, GIANT_POLE) + 0.09 * noise(0.7 * normal);
    float belt = smoothstep(0.38, 0.68, grooves(latitude, 1.1));
    return mix(vec3(0.42, 0.15, 0.05), vec3(0.8, 0.58, 0.34), belt);
}

vec3 giantColour(vec3 normal) {
    float band = 0.5 + 0.5 * sin(18.0 * normal.y + 4.0 * noise(vec3(0.6 * normal.xz, 0.37)));
    vec3 clouds = mix(vec3(0.75, 0.65, 0.5), vec3(0.95, 0.88, 0.75), band);
    if (blue > 0.0) clouds = mix(clouds, giantBelts(normal), blue);
    return clouds * (mix(0.08, 0.015, blue) + 1.2 * max(dot(normal, toSun), 0.0));
}

// `radius` is in the giant's radii.
float ringOpacity(float radius) {
    float disc = smoothstep(1.4, 1.5, radius) * (1.0 - smoothstep(2.35, 2.5, radius));
    float ringlets = 0.45 + 0.35 * sin(40.0 * radius);
    if (blue > 0.0) { // clear air shows finer ones
        float fine = smoothstep(0.38, 0.66, grooves(radius, 1.3));
        ringlets = mix(ringlets, (0.05 + 0.65 * fine) * (0.5 + 0.5 * ringlets), blue);
    }
    return 0.75 * disc * ringlets;
}

// Clear air shows the giant's shadow on them.
vec3 ringColour(vec3 spot) {
    float sunlit = smoothstep(0.96, 1.04, length(spot - toSun * min(dot(spot, toSun), 0.0)));
    return mix(vec3(0.72, 0.68, 0.6), mix(DEEP_BLUE, vec3(0.85, 0.66, 0.42), sunlit), blue);
}

vec3 withGiant(vec3 colour, vec3 ray) {
    float abreast = dot(ray, GIANT),
          halfChordSquared = abreast * abreast - dot(GIANT, GIANT) + GIANT_RADIUS * GIANT_RADIUS;
    float toGiant = 1e9, toRings = dot(GIANT, GIANT_POLE) / dot(ray, GIANT_POLE);
    if (abreast > 0.0 && halfChordSquared > 0.0) {
        toGiant = abreast - sqrt(halfChordSquared);
        // The air is in front of it, so its night is as blue as the sky.
        colour = colour * mix(0.15, 0.6, blue) + 0.85 * giantColour((ray * toGiant - GIANT) / GIANT_RADIUS);
    }
    if (toRings > 0.0 && toRings < toGiant) {
        vec3 spot = (ray * toRings - GIANT) / GIANT_RADIUS;
        colour = mix(colour, ringColour(spot), ringOpacity(length(spot)));
    }
    return colour;
}

vec3 sky(vec3 ray) {
    vec3 air = duskGradient(ray);
    float murk = 0.8 * exp(-mix(6.0, 16.0, blue) * max(ray.y, 0.0)); // the giant sinks into the horizon
    float cosine = max(dot(ray, toSun), 0.0);
    float wide = sunward(ray), glow = 0.4 * wide * mix(1.0, wide * wide, blue) + 4.0 * pow(cosine, 300.0),
          disc = 30.0 * smoothstep(0.9995, 0.9998, cosine);
    return mix(withGiant(air, ray), air, murk) + scatteredSunlight() * glow + sunlight() * disc;
}
