// The tiling noise volume. Both channels hold 8-bit values at the centres of 128^3 voxels.
#include "course.h"
#include "lib/hash.glsl"

layout(rg32ui) readonly uniform uimage2D noiseCells;
uniform float noiseOrigin; // add to z before scaling it into the volume

vec4 bytesOf(uint word) { return vec4(ivec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u)); }

vec3 toVoxels(vec3 at) { return at * NOISE_SIDE - 0.5; }

// Rays run mostly along z, so the rows of the texture do too.
// A texel holds all eight corners of its cell. One load and a blend of our own cost a software driver half of
// a filtered read, and on a GPU they are more exact than its 8-bit filter weights.
float noiseAtVoxels(vec3 voxel) {
    vec3 corner = floor(voxel), within = voxel - corner;
    ivec3 cell = ivec3(corner) & (NOISE_SIDE - 1);
    uvec2 faces = imageLoad(noiseCells, ivec2(cell.z, cell.x + NOISE_SIDE * cell.y)).xy;
    vec4 below = bytesOf(faces.x);
    vec4 corners = below + (bytesOf(faces.y) - below) * within.z;
    vec2 sides = corners.xy + (corners.zw - corners.xy) * within.y;
    return (sides.x + (sides.y - sides.x) * within.x) * (1.0 / 255.0);
}

// The first channel, value noise, read trilinearly. The volume repeats every unit.
float noise(vec3 at) { return noiseAtVoxels(toVoxels(at)); }

// The distance to the nearest of the points scattered one to a cell, in cells, up to 1 (Worley, 1996).
float worley(vec3 at, int period, int seed) {
    float nearest = 1.0;
    for (int i = 0; i < 27; i++) {
        ivec3 cell = ivec3(floor(at * period)) + ivec3(i, i / 3, i / 9) % 3 - 1;
        uvec3 id = uvec3(cell & (period - 1)) + uvec3(0, 0, seed);
        vec3 point = vec3(cell) + vec3(random(id), random(id + uvec3(0, 0, 1)), random(id + uvec3(0, 0, 2)));
        nearest = min(nearest, dot(point - at * period, point - at * period));
    }
    return sqrt(nearest);
}

// The second channel, inverted Worley noise, of one voxel. The terrain needs only four layers of it, so it is
// worked out on demand.
float billows(ivec3 voxel) {
    const float WEIGHTS[] = {5.0 / 8.0, 2.0 / 8.0, 1.0 / 8.0};
    float value = 1.0;
    for (int octave = 0; octave < 3; octave++)
        value -= WEIGHTS[octave] * worley((vec3(voxel) + 0.5) / NOISE_SIDE, 4 << octave, 101 * (octave + 1));
    return round(255.0 * value) / 255.0;
}
