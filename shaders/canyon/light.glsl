// Dusk, and the sun.

uniform vec3 toSun;

const vec3 SKY_LIGHT = vec3(0.25, 0.32, 0.45), BOUNCE_LIGHT = vec3(0.6, 0.35, 0.2);
const vec3 HORIZON = vec3(0.85, 0.45, 0.25), ZENITH = vec3(0.05, 0.08, 0.2);
const vec3 DEEP_BLUE = vec3(0.008, 0.028, 0.13), PALE_BLUE = vec3(0.06, 0.17, 0.4),
           BLUE_DISTANCE = vec3(0.22, 0.24, 0.42);

vec3 sunlight() { return vec3(1.0, 0.62, 0.35) * sun; }

// Clear air scatters less of it, and redder.
vec3 scatteredSunlight() { return sunlight() * mix(vec3(1), vec3(0.85, 0.62, 0.42), blue); }

// The cosine of the angle to the sun, to the eighth power: the wide glow around it.
float sunward(vec3 ray) {
    float cosine = max(dot(ray, toSun), 0.0), squared = cosine * cosine;
    return (squared * squared) * (squared * squared);
}

vec3 duskGradient(vec3 ray) {
    float rise = max(ray.y, 0.0);
    vec3 dusty = mix(HORIZON, ZENITH, pow(rise, 0.45));
    if (blue == 0.0) return dusty;
    return mix(dusty, mix(mix(DEEP_BLUE, PALE_BLUE, exp(-5.0 * rise)), HORIZON, exp(-14.0 * rise)), blue);
}

// What `bounce` adds to the shade. Each part comes from its own side, so that a surface shows its shape: blue from
// the sky above, gold from the sun's end of the canyon, and red from the walls that the sun strikes.
vec3 bouncedLight(vec3 normal) {
    float up = 0.5 + 0.5 * normal.y,
          ahead = max(0.25 + 0.75 * dot(normal, normalize(toSun + vec3(0, 0.3, 0))), 0.0);
    float behind = max(0.3 - 0.7 * dot(normal.xz, toSun.xz), 0.0);
    vec3 fromRock = vec3(0.3, 0.28, 0.22) * ahead * ahead +
                    vec3(0.08, 0.07, 0.085) * behind * behind * behind + vec3(0.03, 0.024, 0.026);
    return bounce * (vec3(0.08, 0.2, 0.56) * up * up * up + sunlight() * fromRock);
}
