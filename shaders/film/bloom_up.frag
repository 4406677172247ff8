// Doubles a level through a 3x3 tent, to be added to the level above. Nine bilinear taps would touch four
// texels each way; two taps each way, placed and weighed to suit, give those texels the same weights.
uniform sampler2D source;
uniform vec2 size;  // of the level being drawn
uniform vec2 texel; // of the source, in texture coordinates
out vec4 result;

vec3 read(float x, float y) { return textureLod(source, vec2(x, y), 0.0).rgb; }

void main() {
    vec2 at = gl_FragCoord.xy / (size * texel) - 0.5, f = fract(at), centre = floor(at) + 0.5;
    // The four weights are 1 - f, 2 - f, 1 + f and f, each over 4.
    vec2 low = (centre - (1.0 - f) / (3.0 - 2.0 * f)) * texel;
    vec2 high = (centre + 1.0 + f / (1.0 + 2.0 * f)) * texel, highShare = (1.0 + 2.0 * f) / 4.0;
    result = vec4(mix(mix(read(low.x, low.y), read(high.x, low.y), highShare.x),
                      mix(read(low.x, high.y), read(high.x, high.y), highShare.x), highShare.y),
                  0.0);
}
