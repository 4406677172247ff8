// What is drawn in place of missing media. The host defines LOOK, as in render/scenes/shader/channels/stock.h.
#include "cube_faces.glsl"
#include "lib/hash.glsl"
#include "stand_in_font.glsl"

const int PHOTOGRAPH = 0, NOISE = 1, LAYERED_NOISE = 2, BLUE_NOISE = 3, BAYER = 4, FONT = 5, SPRITE = 6,
          SKY = 7;

uniform ivec2 size;
uniform int layer;
uniform vec3 meanColour;
uniform bool oneChannel, flips;
uniform float time;
out vec4 result;

float byteAt(ivec2 texel, int channel) {
    return floor(256.0 * random(uvec3(texel, 4 * layer + channel))) / 255.0;
}

vec4 noise(ivec2 texel) {
    if (LOOK == NOISE) return vec4(byteAt(texel, 0), byteAt(texel, 1), byteAt(texel, 2), byteAt(texel, 3));
    ivec2 earlier = texel - ivec2(37, 17) & size - 1;
    return vec4(byteAt(texel, 0), byteAt(earlier, 0), byteAt(texel, 2), byteAt(earlier, 2));
}

// Roberts' R2 sequence spreads its values nearly as evenly.
vec4 blueNoise(ivec2 texel) {
    const uvec2 STEPS = uvec2(3242174889u, 2447445414u);
    uvec2 p = uvec2(texel);
    return vec4(STEPS.x * uvec4(p, -p.x, p.y + 77u) + STEPS.y * uvec4(p.yx, p.y + 31u, -p.x) >> 24u) / 255.0;
}

float bayer(ivec2 texel) {
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = 4 * rank + 2 * ((texel.x ^ texel.y) >> bit & 1) + (texel.y >> bit & 1);
    return float(4 * rank) / 255.0;
}

// Octaves of value noise that tile, around zero.
float mottle(vec2 uv, int seed) {
    float sum = 0.0;
    for (int cells = 4; cells <= 256; cells *= 2) {
        ivec2 low = ivec2(uv * float(cells)), high = low + 1 & cells - 1;
        vec2 share = smoothstep(0.0, 1.0, fract(uv * float(cells)));
        int stream = seed + 1000 * cells;
        sum += (mix(mix(byteAt(low, stream), byteAt(ivec2(high.x, low.y), stream), share.x),
                    mix(byteAt(ivec2(low.x, high.y), stream), byteAt(high, stream), share.x), share.y) -
                0.5) /
               pow(float(cells / 4), 0.3);
    }
    return sum;
}

vec3 photograph(vec2 uv) {
    int seed = int(255.0 * meanColour.r);
    return meanColour * (1.0 + 0.8 * mottle(uv, seed) + 0.1 * vec3(1, 0, -1) * mottle(uv, seed + 1));
}

// Six frames of a hopping blob, each 40 texels wide.
vec4 sprite(ivec2 texel) {
    vec2 p = vec2(texel.x % 40 - 20, texel.y - 16) + vec2(0, 2.0 * sin(float(texel.x / 40)));
    return vec4(meanColour * (1.0 - 0.02 * p.y), texel.x < 240 && length(p / vec2(16, 10)) < 1.0);
}

vec3 sky(vec3 direction) {
    vec3 above = mix(vec3(1.7, 1.7, 1.65), vec3(0.9, 1.25, 1.8), sqrt(max(direction.y, 0.0)));
    vec3 below = vec3(0.75, 0.7, 0.6) * (1.0 + 0.5 * direction.y);
    float sun = pow(max(dot(direction, vec3(0.48, 0.6, 0.64)), 0.0), 40.0);
    return meanColour * mix(below, above, smoothstep(-0.05, 0.05, direction.y)) + sun;
}

// Colour bars, a ramp of greys, and a disc that swings from side to side.
vec3 testCard(vec2 uv) {
    int bar = 7 - int(7.0 * uv.x);
    vec3 colour = uv.y < 0.75 ? 0.1 + 0.65 * vec3(ivec3(bar >> 1, bar >> 2, bar) & 1) : vec3(uv.x);
    vec2 p = (uv - vec2(0.5 + 0.3 * sin(1.5 * time), 0.45)) * vec2(size) / float(size.y);
    vec3 disc = vec3(0.1 + 0.85 * step(0.0, sin(2.0 * atan(p.y, p.x) - 4.0 * time)));
    return mix(disc, colour, smoothstep(0.2, 0.205, length(p)));
}

void main() {
    // As in a file, whose first row is the top one.
    ivec2 texel = ivec2(gl_FragCoord.xy);
    if (flips && LOOK != SKY) texel.y = size.y - 1 - texel.y;
    vec2 uv = (vec2(texel) + 0.5) / vec2(size);
    if (LOOK == PHOTOGRAPH) result = vec4(photograph(uv), 1);
    if (LOOK == NOISE || LOOK == LAYERED_NOISE) result = noise(texel);
    if (LOOK == BLUE_NOISE) result = blueNoise(texel);
    if (LOOK == BAYER) result = vec4(bayer(texel));
    if (LOOK == FONT) result = font(uv);
    if (LOOK == SPRITE) result = sprite(texel);
    if (LOOK == SKY) result = vec4(sky(directionOnFace(layer, uv) * vec3(1, flips ? -1 : 1, 1)), 1);
    if (LOOK > SKY) result = vec4(testCard(uv), 1);
    result = round(255.0 * clamp(oneChannel ? vec4(result.r, 0, 0, 1) : result, 0.0, 1.0)) / 255.0;
}
