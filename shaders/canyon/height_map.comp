// Bakes the height map. Each invocation walks down a column, handing two corners on to the next cell.
#include "map.glsl"

layout(local_size_x = MAP_GROUP_WIDTH) in;
layout(rgba32i) writeonly uniform iimage2D baked;

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, MAP_GROUP_LENGTH);
    vec4 ground = vec4(0), mesa = vec4(0), ledge = vec4(0);
    for (int row = -1; row < MAP_GROUP_LENGTH; row++) {
        Landform left = landformAt(fromCells(first + ivec2(0, row + 1)));
        Landform right = landformAt(fromCells(first + ivec2(1, row + 1)));
        ground = vec4(ground.zw, left.ground, right.ground);
        mesa = vec4(mesa.zw, left.mesa, right.mesa);
        ledge = vec4(ledge.zw, left.ledge, right.ledge);
        if (row >= 0) imageStore(baked, first + ivec2(0, row), packCell(ground, mesa, ledge));
    }
}
