// The sky: a gradient, the ringed giant and the sun.
#include "light.glsl"
#include "noise.glsl"

const vec3 GIANT = 4000.0 * normalize(vec3(0.5, 0.35, 0.8)), GIANT_POLE = normalize(vec3(0.3, 1.0, 0.2));
const float GIANT_RADIUS = 900.0;

vec3 giantColour(vec3 normal) {
    float band = 0.5 + 0.5 * sin(18.0 * normal.y + 4.0 * noise(vec3(0.6 * normal.xz, 0.37)));
    vec3 clouds = mix(vec3(0.75, 0.65, 0.5), vec3(0.95, 0.88, 0.75), band);
    return clouds * (0.08 + 1.2 * max(dot(normal, toSun), 0.0));
}

// `radius` is in the giant's radii.
float ringOpacity(float radius) {
    float disc = smoothstep(1.4, 1.5, radius) * (1.0 - smoothstep(2.35, 2.5, radius));
    return 0.75 * disc * (0.45 + 0.35 * sin(40.0 * radius));
}

vec3 withGiant(vec3 colour, vec3 ray) {
    float abreast = dot(ray, GIANT),
          halfChordSquared = abreast * abreast - dot(GIANT, GIANT) + GIANT_RADIUS * GIANT_RADIUS;
    float toGiant = 1e9, toRings = dot(GIANT, GIANT_POLE) / dot(ray, GIANT_POLE);
    if (abreast > 0.0 && halfChordSquared > 0.0) {
        toGiant = abreast - sqrt(halfChordSquared);
        colour = mix(colour, giantColour((ray * toGiant - GIANT) / GIANT_RADIUS), 0.85);
    }
    if (toRings > 0.0 && toRings < toGiant)
        colour =
            mix(colour, vec3(0.72, 0.68, 0.6), ringOpacity(length(ray * toRings - GIANT) / GIANT_RADIUS));
    return colour;
}

vec3 sky(vec3 ray) {
    vec3 air = duskGradient(ray);
    float murk = 0.8 * exp(-6.0 * max(ray.y, 0.0)); // the giant sinks into the horizon
    float cosine = max(dot(ray, toSun), 0.0);
    float glow = 0.4 * sunward(ray) + 4.0 * pow(cosine, 300.0),
          disc = 30.0 * smoothstep(0.9995, 0.9998, cosine);
    return mix(withGiant(air, ray), air, murk) + sunlight() * (glow + disc);
}
