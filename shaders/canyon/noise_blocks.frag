// The noise volume's first channel: five octaves of tiling value noise. Even the finest octave's cells are two
// voxels wide, so each 2x2x2 block of voxels lies in one cell of every octave, and shares its hashes. A texel is a
// block, and the layers of blocks lie one above the other.
#include "course.h"
#include "lib/hash.glsl"

out uvec2 result; // the block's lower face and its upper one, a byte for each voxel

const int OCTAVES = 5, FIRST_PERIOD = 4, SEED_STEP = 17;

// The four lattice values of a cell's face, blended for the block's four columns.
vec4 face(uvec2 low, uvec2 high, uint z, vec2 fadeX, vec2 fadeY) {
    vec2 near = mix(vec2(random(uvec3(low, z))), vec2(random(uvec3(high.x, low.y, z))), fadeX);
    vec2 far = mix(vec2(random(uvec3(low.x, high.y, z))), vec2(random(uvec3(high, z))), fadeX);
    return mix(near.xyxy, far.xyxy, fadeY.xxyy);
}

uint bytesFor(vec4 values) {
    uvec4 bytes = uvec4(ivec4(roundEven(255.0 * values))) << uvec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

void main() {
    const int BLOCKS = NOISE_SIDE / 2;
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec3 block = 2 * ivec3(texel.x, texel.y & BLOCKS - 1, texel.y / BLOCKS);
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
    result = uvec2(bytesFor(lower), bytesFor(upper));
}
