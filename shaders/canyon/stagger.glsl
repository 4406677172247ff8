// Each pixel starts a walk at its own fraction of a stride, which turns stripes into grain. Further samples of the
// pixel move on by an irrational share, so the grain averages away.
#include "lib/hash.glsl"

uniform int sampleIndex;

const float GOLDEN_SECTION = 0.618034, SILVER_SECTION = 0.414214;

float stagger(uint walk, float share) {
    return fract(random(uvec3(gl_FragCoord.xy, walk)) + share * float(sampleIndex));
}
