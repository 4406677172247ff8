// Gathers each voxel and the seven after it into one texel, for noise() to read at once.
#include "course.h"

layout(local_size_x = 64) in;
layout(r8ui, binding = 0) readonly uniform uimage3D volume;
layout(rg32ui, binding = 1) writeonly uniform uimage3D cells;

uint voxel(int x, int y, int z) {
    return imageLoad(volume, (ivec3(gl_GlobalInvocationID.xy, 0) + ivec3(x, y, z)) & (NOISE_SIDE - 1)).r;
}

uint face(int z) {
    return voxel(0, 0, z) | voxel(1, 0, z) << 8 | voxel(0, 1, z) << 16 | voxel(1, 1, z) << 24;
}

void main() {
    uint below = face(0);
    for (int z = 0; z < NOISE_SIDE; z++) {
        uint above = face(z + 1);
        imageStore(cells, ivec3(gl_GlobalInvocationID.xy, z), uvec4(below, above, 0, 0));
        below = above;
    }
}
