// The way out through a point on a cube map's face: +X, -X, +Y, -Y, +Z or -Z.
vec3 directionOnFace(int face, vec2 uv) {
    float s = 2.0 * uv.x - 1.0, t = 2.0 * uv.y - 1.0, way = face % 2 == 0 ? 1.0 : -1.0;
    return normalize(face < 2   ? vec3(way, -t, -way * s)
                     : face < 4 ? vec3(s, way, way * t)
                                : vec3(way * s, -t, way));
}
