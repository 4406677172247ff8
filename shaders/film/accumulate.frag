// Adds one sample's share to the average, in linear light.
#include "lib/colour.glsl"

uniform sampler2D source;
uniform float share;
out vec4 result;

void main() {
    vec3 colour = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
    result = share * vec4(READS_ENCODED ? decodeSrgb(colour) : colour, 1.0);
}
