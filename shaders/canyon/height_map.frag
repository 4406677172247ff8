// Packs each cell of the height map, from the land at its corners.
#include "map.glsl"

layout(rgba32f) readonly uniform image2D landforms;
out ivec4 result;

vec4 corner(int x, int z) { return imageLoad(landforms, ivec2(gl_FragCoord.xy) + ivec2(z, x)); }

void main() {
    mat4 land = transpose(mat4(corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)));
    result = packCell(land[0], land[1], land[2]);
}
