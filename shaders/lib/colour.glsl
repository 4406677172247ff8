// From light to the values that a screen takes, and back.

vec3 encodeSrgb(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

vec3 decodeSrgb(vec3 value) {
    return mix(pow((value + 0.055) / 1.055, vec3(2.4)), value / 12.92, lessThan(value, vec3(0.04045)));
}

// Brings any amount of light into 0..1: Narkowicz's fit of the ACES curve (2016).
vec3 toneMapAces(vec3 light) {
    return clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0);
}

float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }

// A ramp for diagnostic views, ever brighter from 0 to 1: black, violet, red, orange, pale yellow. Encoded.
vec3 heatRamp(float amount) {
    float x = clamp(amount, 0.0, 1.0);
    float violet = 0.55 * smoothstep(0.0, 0.25, x) * (1.0 - smoothstep(0.25, 0.7, x));
    return vec3(smoothstep(0.0, 0.65, x), smoothstep(0.35, 1.0, x), violet + 0.7 * smoothstep(0.8, 1.0, x));
}
