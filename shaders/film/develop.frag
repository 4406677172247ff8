// The last pass: bloom, colour fringe, exposure, tone map, vignette, sRGB and grain. The host's constants
// switch off what a scene or a format does not want.
#include "lib/colour.glsl"
#include "lib/hash.glsl"

uniform sampler2D source;
uniform sampler2D glow;
uniform vec2 size;
uniform float exposure, bloom, fringe, vignette, grain, dither;
uniform int grainSeed;
out vec4 result;

const float FRINGE_SPREAD = 0.03;

vec4 sourceAt(vec2 uv) {
    return SCALES ? textureLod(source, uv, 0.0) : texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}

vec3 lightAt(vec2 uv) {
    vec3 colour = sourceAt(uv).rgb;
    if (FRINGES) { // a lens bends red and blue apart, the more the farther from its axis
        vec2 apart = FRINGE_SPREAD * fringe * dot(uv - 0.5, uv - 0.5) * (uv - 0.5);
        colour.r = textureLod(source, uv - apart, 0.0).r;
        colour.b = textureLod(source, uv + apart, 0.0).b;
    }
    if (BLOOMS) colour += bloom * textureLod(glow, uv, 0.0).rgb;
    return READS_ENCODED ? decodeSrgb(colour) : colour;
}

// Grain is flat noise. Dither is triangular, which hides rounding at every level equally.
float noise() {
    float first = random(uvec3(gl_FragCoord.xy, grainSeed)), second = fract(4096.0 * first);
    return grain * (first - 0.5) + dither * (first - second);
}

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec3 colour = lightAt(uv);
    // Linear light is kept multiplied by alpha, and sRGB is not.
    float alpha = KEEPS_ALPHA ? sourceAt(uv).a : 1.0;
    if (KEEPS_ALPHA && READS_ENCODED && WRITES_LINEAR) colour *= alpha;
    if (KEEPS_ALPHA && !READS_ENCODED && !WRITES_LINEAR) colour /= max(alpha, 1e-9);
    if (GRADES) colour *= exposure;
    if (!WRITES_LINEAR) {
        if (GRADES) colour = toneMapAces(colour) * (1.0 - 2.0 * vignette * dot(uv - 0.5, uv - 0.5));
        colour = encodeSrgb(colour);
        if (GRAINS) colour += noise();
    }
    result = vec4(colour, alpha);
}
