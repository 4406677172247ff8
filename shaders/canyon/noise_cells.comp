// Gathers each voxel and the seven after it into one texel, for noise() to read at once.
#include "course.h"

layout(local_size_x = 64) in;
layout(r8) readonly uniform image3D volume;
layout(rg32ui) writeonly uniform uimage3D baked;

uint voxel(int x, int y, int z) {
    ivec3 at = (ivec3(gl_GlobalInvocationID.xy, 0) + ivec3(x, y, z)) & (NOISE_SIDE - 1);
    return uint(int(255.0 * imageLoad(volume, at).r + 0.5));
}

uint face(int z) {
    return voxel(0, 0, z) | voxel(1, 0, z) << 8 | voxel(0, 1, z) << 16 | voxel(1, 1, z) << 24;
}

void main() {
    uint below = face(0);
    for (int z = 0; z < NOISE_SIDE; z++) {
        uint above = face(z + 1);
        imageStore(baked, ivec3(gl_GlobalInvocationID.xy, z), uvec4(below, above, 0, 0));
        below = above;
    }
}
