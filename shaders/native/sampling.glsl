// Filtering, as section 8.14 of the OpenGL 4.5 specification has it.
#include "texels.glsl"

// Two neighbouring texels along an axis, and the second one's share.
struct Span {
    int first, second;
    float share;
};

// A buffer is mostly read at its texels' centres, give or take this share of its size. A GPU's coarse weights make
// that the texel alone, so that feedback does not blur. Here it also saves three loads.
const float ROUNDING_ERROR = 1.0 / 4194304.0;

Span spanAt(float coordinate, int size, int offset) {
    if (offset != 0) coordinate += float(offset) / float(size);
    float x = (image.repeats != 0 ? max(fract(coordinate), 0.0) : coordinate) * float(size); // NaN is 0
    if (image.filtering == NEAREST) return Span(int(clamp(x, 0.0, float(size - 1))), 0, 0.0);
    x -= 0.5;
    if (image.format == RGBA32F) x = pick(abs(x - round(x)) < float(size) * ROUNDING_ERROR, round(x), x);
    if (image.repeats == 0) x = clamp(x, 0.0, float(size - 1));
    int first = int(floor(x));
    if (image.repeats == 0) return Span(first, min(first + 1, size - 1), fract(x));
    return Span(int(min(uint(first), uint(size - 1))), pickInt(first + 1 < size, first + 1, 0), fract(x));
}

vec4 between(vec4 a, vec4 b, float share) { return fma(vec4(share), b - a, a); }

vec4 filterRow(Level level, Span x, int y, int z) {
    int row = indexIn(level, ivec3(0, y, z));
    if (image.format > RGBA8) return between(texelAt(row + x.first), texelAt(row + x.second), x.share);

    // Two texels cost one load. At a clamped edge the second is not the row's, but has no share.
    uvec2 pair = loadWords(row + x.first, 2).xy;
    if (image.repeats != 0 && x.second == 0) pair.y = loadWords(row, 1).x;
    return between(bytesOf(pair.x), bytesOf(pair.y), x.share);
}

vec4 filterLayer(Level level, Span x, Span y, int z) {
    vec4 colour = texelAt(indexIn(level, ivec3(x.first, y.first, z)));
    if (image.filtering != NEAREST && (image.format != RGBA32F || x.share + y.share > 0.0))
        colour = between(filterRow(level, x, y.first, z), filterRow(level, x, y.second, z), y.share);
    return colour;
}

// Cube maps. A face is its number, and the axes of its texture coordinates and of the way out through it.

int faceToward(vec3 direction) {
    vec3 size = abs(direction);
    return pickInt(size.z >= max(size.x, size.y), 4 + int(direction.z < 0.0),
                   pickInt(size.y >= size.x, 2 + int(direction.y < 0.0), int(direction.x < 0.0)));
}

vec3 intoFace(int face, vec3 v) {
    float way = pick((face & 1) == 0, 1.0, -1.0);
    return mix(mix(vec3(way * v.x, -v.y, way * v.z), vec3(v.x, way * v.z, way * v.y), bvec3(face < 4)),
               vec3(-way * v.z, -v.y, way * v.x), bvec3(face < 2));
}

vec3 outOfFace(int face, vec2 at) {
    float way = pick((face & 1) == 0, 1.0, -1.0);
    return mix(mix(vec3(way * at.x, -at.y, way), vec3(at.x, way, way * at.y), bvec3(face < 4)),
               vec3(way, -at.y, -way * at.x), bvec3(face < 2));
}

// The point on the cube, as texture coordinates and a face.
vec3 onCube(vec3 direction) {
    int face = faceToward(direction);
    vec3 local = intoFace(face, direction);
    return vec3(0.5 + local.xy * (0.5 / local.z), face);
}

int nearestOnFace(Level level, vec3 at) {
    float side = float(level.size.x);
    return indexIn(level, ivec3(clamp(at.xy * side, 0.0, side - 1.0), at.z));
}

// A texel beyond the face's edge is the nearest one of the face there, so that no seam shows.
vec4 cubeTexel(Level level, int face, vec2 texel) {
    return texelAt(
        nearestOnFace(level, onCube(outOfFace(face, (2.0 * texel + 1.0) / float(level.size.x) - 1.0))));
}

// No texel lies beyond a corner, so the mean of the other three stands in for it.
vec4 unlessBeyondCorner(vec4 texel, vec4 sumOfFour, bool beyondX, bool beyondY) {
    return mix(texel, (sumOfFour - texel) * (1.0 / 3.0), bvec4(all(bvec2(beyondX, beyondY))));
}

vec4 filterCube(Level level, vec3 at) {
    if (image.filtering == NEAREST) return texelAt(nearestOnFace(level, at));
    vec2 texel = max(at.xy, 0.0) * float(level.size.x) - 0.5, first = floor(texel), share = texel - first;
    int face = int(at.z);
    vec4 a = cubeTexel(level, face, first), b = cubeTexel(level, face, first + vec2(1, 0));
    vec4 c = cubeTexel(level, face, first + vec2(0, 1)), d = cubeTexel(level, face, first + 1.0),
         sum = a + b + c + d;
    bvec2 low = lessThan(first, vec2(0)), high = greaterThanEqual(first, vec2(level.size.x - 1));
    return between(
        between(unlessBeyondCorner(a, sum, low.x, low.y), unlessBeyondCorner(b, sum, high.x, low.y), share.x),
        between(unlessBeyondCorner(c, sum, low.x, high.y), unlessBeyondCorner(d, sum, high.x, high.y),
                share.x),
        share.y);
}

vec4 filterLevel(int number, vec3 at, ivec3 offset) {
    Level level = levelAt(number);
    if (image.shape == SHAPE_CUBE) return filterCube(level, onCube(at));
    Span x = spanAt(at.x, level.size.x, offset.x), y = spanAt(at.y, level.size.y, offset.y);
    if (image.shape == SHAPE_2D) return filterLayer(level, x, y, 0);
    if (image.shape == SHAPE_ARRAY)
        return filterLayer(level, x, y, int(clamp(round(at.z), 0.0, float(level.size.z - 1))));
    Span z = spanAt(at.z, level.size.z, offset.z);
    vec4 first = filterLayer(level, x, y, z.first);
    return image.filtering == NEAREST ? first : between(first, filterLayer(level, x, y, z.second), z.share);
}

vec4 sampleAtLod(vec3 at, float lod, ivec3 offset) {
    if (image.filtering != MIPMAP) return filterLevel(0, at, offset) * texelUnit();
    float level = pick(lod > 0.0, lesser(lod, float(image.levels - 1)), 0.0);
    vec4 colour = filterLevel(int(level), at, offset);
    if (fract(level) > 0.0) colour = between(colour, filterLevel(int(level) + 1, at, offset), fract(level));
    return colour * texelUnit();
}

// The square of how many texels a step on the screen crosses.
float squaredReach(vec3 at, vec3 gradient) {
    if (image.shape == SHAPE_CUBE) {
        int face = faceToward(at);
        vec3 local = intoFace(face, at), change = intoFace(face, gradient);
        gradient = vec3((change.xy - local.xy * (change.z / local.z)) * (0.5 / local.z), 0.0);
    }
    vec3 texels = gradient * vec3(image.size.xy, image.shape == SHAPE_3D ? image.size.z : 0);
    return dot(texels, texels);
}

vec4 sampleByGradients(vec3 at, vec3 across, vec3 up, float bias, ivec3 offset) {
    if (image.filtering != MIPMAP) return sampleAtLod(at, 0.0, offset);
    return sampleAtLod(at, 0.5 * log2(max(squaredReach(at, across), squaredReach(at, up))) + bias, offset);
}
