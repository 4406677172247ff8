// The two slices of the noise volume that the terrain is made of, both channels of each.
#include "noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rg32f) writeonly uniform image2DArray baked;

const float COARSE_DEPTH = 0.37, DETAIL_DEPTH = 0.53;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    float depth = texel.z == 0 ? COARSE_DEPTH : DETAIL_DEPTH, layer = depth * NOISE_SIDE - 0.5;
    vec2 value = vec2(noise(vec3((vec2(texel.xy) + 0.5) / NOISE_SIDE, depth)), 0.0);
    for (float nearby = floor(layer); nearby < layer + 1.0; nearby++)
        value.g += (1.0 - abs(nearby - layer)) * billows(ivec3(texel.xy, nearby));
    imageStore(baked, texel, value.rgrg);
}
