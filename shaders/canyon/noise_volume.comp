// The noise volume's first channel: five octaves of tiling value noise. Even the finest octave's cells are two
// voxels wide, so each 2x2x2 block of voxels lies in one cell of every octave, and shares its hashes.
#include "course.h"
#include "lib/hash.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(r8) writeonly uniform image3D baked;

const int OCTAVES = 5, FIRST_PERIOD = 4, SEED_STEP = 17;

// The four lattice values of a cell's face, blended for the block's four columns.
vec4 face(uvec2 low, uvec2 high, uint z, vec2 fadeX, vec2 fadeY) {
    vec2 near = mix(vec2(random(uvec3(low, z))), vec2(random(uvec3(high.x, low.y, z))), fadeX);
    vec2 far = mix(vec2(random(uvec3(low.x, high.y, z))), vec2(random(uvec3(high, z))), fadeX);
    return mix(near.xyxy, far.xyxy, fadeY.xxyy);
}

void main() {
    ivec3 block = 2 * ivec3(gl_GlobalInvocationID);
    vec4 lower = vec4(0), upper = vec4(0);
    float weight = 16.0 / 31.0;
    for (int octave = 0; octave < OCTAVES; octave++, weight *= 0.5) {
        int period = FIRST_PERIOD << octave;
        float voxel = float(period) / NOISE_SIDE;
        vec3 at = (vec3(block) + 0.5) * voxel;
        vec3 first = smoothstep(0.0, 1.0, fract(at)), second = smoothstep(0.0, 1.0, fract(at) + voxel);
        uvec3 low = uvec3(at), high = (low + 1) & (period - 1);

        vec2 fadeX = vec2(first.x, second.x), fadeY = vec2(first.y, second.y);
        vec4 below = face(low.xy, high.xy, low.z + SEED_STEP * octave, fadeX, fadeY);
        vec4 above = face(low.xy, high.xy, high.z + SEED_STEP * octave, fadeX, fadeY);
        lower += weight * mix(below, above, first.z);
        upper += weight * mix(below, above, second.z);
    }
    for (int i = 0; i < 4; i++) {
        imageStore(baked, block + ivec3(i & 1, i >> 1, 0), vec4(lower[i]));
        imageStore(baked, block + ivec3(i & 1, i >> 1, 1), vec4(upper[i]));
    }
}
