// Signed distances to shapes at the origin: positive outside, negative inside. To move a shape, subtract its
// position from `p`.

float sphere(vec3 p, float radius) { return length(p) - radius; }

float circle(vec2 p, float radius) { return length(p) - radius; }

// Everything within `halfWidth` of zero along one axis.
float slab(float p, float halfWidth) { return abs(p) - halfWidth; }

float roundedBox(vec3 p, vec3 halfSize, float rounding) {
    vec3 beyond = abs(p) - halfSize + rounding;
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0) - rounding;
}

// An estimate, good near the surface: the scaled sphere's distance over the length of its gradient.
float ellipsoid(vec3 p, vec3 radii) {
    float scaled = length(p / radii);
    return (scaled - 1.0) * scaled / max(length(p / (radii * radii)), 1e-6);
}

// A rod with round ends.
float capsule(vec3 p, vec3 from, vec3 to, float radius) {
    vec3 axis = to - from;
    float along = clamp(dot(p - from, axis) / dot(axis, axis), 0.0, 1.0);
    return distance(p, from + along * axis) - radius;
}

// A Gothic opening: upright sides below y = 0, and above it two arcs that meet in a point. The arcs' centres
// lie `pointedness` half-widths beyond the middle: 0 is a round arch, 1 an equilateral one.
float pointedArch(vec2 p, float halfWidth, float pointedness) {
    float centre = pointedness * halfWidth;
    return circle(vec2(abs(p.x) + centre, max(p.y, 0.0)), halfWidth + centre);
}
