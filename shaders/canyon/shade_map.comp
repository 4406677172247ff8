// Bakes the shade map from the height map, a column at a time like that one.
#include "height.glsl"

layout(local_size_x = MAP_GROUP_WIDTH) in;
layout(rgba32i, binding = 0) writeonly uniform iimage2D map;

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, MAP_GROUP_LENGTH);
    vec4 near = vec4(0), far = vec4(0);
    for (int row = -1; row < MAP_GROUP_LENGTH; row++) {
        vec2 left = heightsUnderProbes(fromCells(SHADE_MAP, first + ivec2(0, row + 1)));
        vec2 right = heightsUnderProbes(fromCells(SHADE_MAP, first + ivec2(1, row + 1)));
        near = vec4(near.zw, left.x, right.x);
        far = vec4(far.zw, left.y, right.y);
        if (row >= 0) imageStore(map, first + ivec2(0, row), pack(NEAR_PROBE, near) | pack(FAR_PROBE, far));
    }
}
