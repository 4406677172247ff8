// Gathers each voxel and the seven after it into one texel, for noise() to read at once.
#include "course.h"

layout(rg32ui) readonly uniform uimage2D blocks;
out uvec2 result;

const int BLOCKS = NOISE_SIDE / 2;

// The cell's four voxels in both faces of a layer of blocks. A cell that starts at an odd voxel straddles two blocks.
uvec2 facesIn(ivec3 voxel, int layer) {
    ivec2 first = voxel.xy >> 1, second = voxel.xy + 1 >> 1 & BLOCKS - 1;
    int row = (layer & BLOCKS - 1) * BLOCKS;
    uvec2 near = imageLoad(blocks, ivec2(first.x, row + first.y)).xy;
    uvec2 far = imageLoad(blocks, ivec2(first.x, row + second.y)).xy;
    uvec2 nearNext = imageLoad(blocks, ivec2(second.x, row + first.y)).xy;
    uvec2 farNext = imageLoad(blocks, ivec2(second.x, row + second.y)).xy;
    if ((voxel.x & 1) != 0) {
        near = near >> 8 & 0x00ff00ffu | nearNext << 8 & 0xff00ff00u;
        far = far >> 8 & 0x00ff00ffu | farNext << 8 & 0xff00ff00u;
    }
    return (voxel.y & 1) == 0 ? near : near >> 16 | far << 16;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec3 voxel = ivec3(texel.y & NOISE_SIDE - 1, texel.y / NOISE_SIDE, texel.x);
    result = facesIn(voxel, voxel.z >> 1);
    if ((voxel.z & 1) != 0) result = uvec2(result.y, facesIn(voxel, voxel.z + 1 >> 1).x);
}
