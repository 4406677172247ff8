// Halves a picture with 13 taps, weighed as five overlapping boxes. The FIRST level keeps only what is bright.
#include "lib/colour.glsl"

uniform sampler2D source;
uniform vec2 size;  // of the level being drawn
uniform vec2 texel; // of the source, in texture coordinates
out vec4 result;

const float THRESHOLD = 1.0, KNEE = 0.5, BRIGHTEST = 64.0;

// A bilinear read of the source, so many of its texels away from this pixel.
vec3 tap(float x, float y) {
    return textureLod(source, gl_FragCoord.xy / size + vec2(x, y) * texel, 0.0).rgb;
}

// The box's colour times its weight, and the weight.
vec4 weighed(vec3 box, float weight) {
    if (!FIRST) return vec4(box, 1.0) * weight;
    box = min(box, BRIGHTEST);
    float peak = max(max(box.r, box.g), box.b), intoKnee = clamp(peak - THRESHOLD + KNEE, 0.0, 2.0 * KNEE);
    box *= max(intoKnee * intoKnee / (4.0 * KNEE), peak - THRESHOLD) / max(peak, 1e-5);
    return vec4(box, 1.0) *
           (weight / (1.0 + luminance(box))); // Karis's weight: lone hot pixels do not flicker
}

void main() {
    vec3 middle = tap(0, 0), left = tap(-2, 0), right = tap(2, 0), below = tap(0, -2), above = tap(0, 2);
    vec4 sum = weighed(0.25 * (tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1)), 0.5) +
               weighed(0.25 * (middle + left + below + tap(-2, -2)), 0.125) +
               weighed(0.25 * (middle + right + below + tap(2, -2)), 0.125) +
               weighed(0.25 * (middle + left + above + tap(-2, 2)), 0.125) +
               weighed(0.25 * (middle + right + above + tap(2, 2)), 0.125);
    result = sum / sum.a;
}
