// The land at each corner of the height map's cells.
#include "map.glsl"

out vec4 result;

void main() {
    Landform land = landformAt(fromCells(floor(gl_FragCoord.yx)));
    result = vec4(land.ground, land.mesa, land.ledge, 0.0);
}
