// Dusk, and the sun.

uniform vec3 toSun;

const vec3 SKY_LIGHT = vec3(0.25, 0.32, 0.45), BOUNCE_LIGHT = vec3(0.6, 0.35, 0.2);
const vec3 HORIZON = vec3(0.85, 0.45, 0.25), ZENITH = vec3(0.05, 0.08, 0.2);

vec3 sunlight() { return vec3(1.0, 0.62, 0.35) * sun; }

// The cosine of the angle to the sun, to the eighth power: the wide glow around it.
float sunward(vec3 ray) {
    float cosine = max(dot(ray, toSun), 0.0), squared = cosine * cosine;
    return (squared * squared) * (squared * squared);
}

vec3 duskGradient(vec3 ray) { return mix(HORIZON, ZENITH, pow(max(ray.y, 0.0), 0.45)); }
