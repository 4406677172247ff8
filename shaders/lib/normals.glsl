// A surface faces the way in which the distance to it grows fastest.

// The file that includes this one defines it.
float distanceToScene(vec3 p);

// Compares the distance a `reach` ahead with that a `reach` behind, along each axis: six samples.
vec3 centralNormal(vec3 p, float reach) {
    vec3 slope = vec3(0.0);
    for (int i = 0; i < 6; i++) { // a loop, so that the scene is compiled once and not six times
        vec3 side = vec3(equal(ivec3(i / 2), ivec3(0, 1, 2))) * (i % 2 == 0 ? 1.0 : -1.0);
        slope += side * distanceToScene(p + reach * side);
    }
    return normalize(slope);
}

// Four samples are enough if they are the corners of a tetrahedron.
vec3 tetrahedralNormal(vec3 p, float reach) {
    vec3 slope = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = 2.0 * vec3(equal(ivec3(i), ivec3(0, 1, 2))) - (i == 3 ? -1.0 : 1.0);
        slope += corner * distanceToScene(p + reach * corner);
    }
    return normalize(slope);
}
