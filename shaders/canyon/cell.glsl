// A texel that holds all the corners of its cell. One load and a blend of our own cost a software driver a
// third of a filtered read, and on a GPU they are more exact than its 8-bit filter weights.

// The corners are at (0, 0), (1, 0), (0, 1) and (1, 1).
float bilinear(vec4 corners, vec2 at) {
    vec2 sides = corners.xy + (corners.zw - corners.xy) * at.y;
    return sides.x + (sides.y - sides.x) * at.x;
}
