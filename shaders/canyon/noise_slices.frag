// The two slices of the noise volume that the terrain is made of: both channels of the coarse one, then of the detail.
#include "noise.glsl"

out vec4 result;

const float COARSE_DEPTH = 0.37, DETAIL_DEPTH = 0.53;

vec2 sliceAt(float depth) {
    float layer = depth * NOISE_SIDE - 0.5;
    vec2 value = vec2(noise(vec3(gl_FragCoord.xy / NOISE_SIDE, depth)), 0.0);
    for (float nearby = floor(layer); nearby < layer + 1.0; nearby++)
        value.g += (1.0 - abs(nearby - layer)) * billows(ivec3(gl_FragCoord.xy, nearby));
    return value;
}

void main() { result = vec4(sliceAt(COARSE_DEPTH), sliceAt(DETAIL_DEPTH)); }
