// Ways to combine distances, and to bend the space that they are measured in.

float unite(float a, float b) { return min(a, b); }

float intersect(float a, float b) { return max(a, b); }

float subtract(float solid, float hole) { return max(solid, -hole); }

// A union with a fillet wherever the two are within `reach` of each other: Quilez's quadratic smooth minimum.
float blend(float a, float b, float reach) {
    float overlap = max(1.0 - abs(a - b) / reach, 0.0);
    return min(a, b) - 0.25 * reach * overlap * overlap;
}

// A distance, and what the thing at that distance is made of.
struct Surface {
    float gap;
    int material;
};

Surface nearer(Surface a, Surface b) {
    return Surface(min(a.gap, b.gap), a.gap < b.gap ? a.material : b.material);
}

// Folds an axis so that what stands at 0 also stands at each multiple of `spacing` from `first` to `last`.
// The shape must be its own mirror image, or stay well inside its cell; if not, the cells' borders show.
float repeat(float p, float spacing, float first, float last) {
    return p - spacing * clamp(floor(p / spacing + 0.5), first, last);
}

// Anticlockwise, in radians.
vec2 rotate(vec2 p, float angle) { return cos(angle) * p + sin(angle) * vec2(-p.y, p.x); }

// A rotation with no sine or cosine (Cayley's), for inner loops. It keeps lengths exactly, and turns by
// 2 atan(angle / 2), which is within 1% of `angle` up to a third of a radian.
vec2 rotateSlightly(vec2 p, float angle) {
    float square = 0.25 * angle * angle;
    return ((1.0 - square) * p + angle * vec2(-p.y, p.x)) / (1.0 + square);
}
