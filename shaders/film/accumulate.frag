// Adds one sample's share to the average, in linear light that is multiplied by alpha.
#include "lib/colour.glsl"

uniform sampler2D source;
uniform float share;
out vec4 result;

void main() {
    vec4 colour = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    float weight = KEEPS_ALPHA ? share * colour.a : share;
    result = weight * vec4(READS_ENCODED ? decodeSrgb(colour.rgb) : colour.rgb, 1.0);
}
