// Where a texture's texels are, and what they mean. The enumerations are those of render/device/.
#include "packing.glsl"

const int R8 = 0, RGBA8 = 1, RGBA16 = 2, RGBA16F = 3, RG32F = 4, RGBA32F = 5, RG32UI = 6, RGBA32I = 7,
          DEPTH = 8;
const int SHAPE_2D = 0, SHAPE_ARRAY = 1, SHAPE_3D = 2, SHAPE_CUBE = 3;
const int NEAREST = 0, LINEAR = 1, MIPMAP = 2;

// The one being read or written. The first five members are constants, so what they rule out costs nothing.
uniform struct Image {
    int memory, format, shape, filtering, repeats;
    ivec3 size;
    int levels, lastTexel;
    int levelStarts[15];
} image;

// The words of one texel, or of two small ones side by side. The compiler puts the load in place of this body,
// which only has to weigh as much.
uvec4 loadWords(int index, const int texels) { return uvec4(sin(vec4(index))); }

// As padded_side() in render/device/native/objects.h.
int padded(int side) { return side + 7 & ~7 | 8; }

ivec3 sizeOfLevel(int level) {
    ivec3 halved = max(image.size >> level, 1);
    return ivec3(halved.xy, pickInt(image.shape == SHAPE_3D, halved.z, image.size.z));
}

struct Level {
    ivec3 size;
    int start;
};

Level levelAt(int level) {
    return Level(sizeOfLevel(level), pickInt(level == 0, 0, image.levelStarts[level]));
}

int indexIn(Level level, ivec3 texel) {
    return level.start + (texel.z * padded(level.size.y) + texel.y) * padded(level.size.x) + texel.x;
}

bool isIn(Level level, ivec3 texel) {
    bvec3 fits = lessThan(uvec3(texel), uvec3(level.size));
    return all(bvec3(fits.xy, image.shape == SHAPE_2D || fits.z));
}

int indexOfPixel(ivec2 pixel) { return indexIn(levelAt(0), ivec3(pixel, 0)); }
int indexOrNone(ivec3 texel) { return pickInt(isIn(levelAt(0), texel), indexIn(levelAt(0), texel), -1); }

// Fractions are whole numbers until they are multiplied by texelUnit(), which a filter does once, at its end.
vec4 texelAt(int index) {
    uvec4 words = loadWords(index, 1);
    if (image.format <= RGBA8) return bytesOf(words.x);
    if (image.format == RGBA16) return vec4(shortsOf(words.x), shortsOf(words.y));
    if (image.format == RGBA16F) return vec4(unpackHalves(words.x), unpackHalves(words.y));
    if (image.format == RG32F || image.format == DEPTH) return vec4(uintBitsToFloat(words.xy), 0.0, 1.0);
    return uintBitsToFloat(image.format == RG32UI ? uvec4(words.xy, 0, 1) : words);
}

float texelUnit() {
    return image.format <= RGBA8 ? 1.0 / 255.0 : image.format == RGBA16 ? 1.0 / 65535.0 : 1.0;
}

vec4 addedToTexel(vec4 colour, int index) { return colour + texelAt(index) * texelUnit(); }

uvec4 encodeTexel(vec4 colour) {
    if (image.format == R8) return uvec4(packBytes(vec4(colour.r, 0, 0, 1)));
    if (image.format == RGBA8) return uvec4(packBytes(colour));
    if (image.format == RGBA16) return uvec4(packShorts(colour.rg), packShorts(colour.ba), 0, 0);
    if (image.format == RGBA16F) return uvec4(packHalves(colour.rg), packHalves(colour.ba), 0, 0);
    return floatBitsToUint(colour);
}

// Outside the texture, it is zero.
vec4 fetchTexel(ivec3 texel, int lod, ivec3 offset) {
    Level level = levelAt(lod);
    bool exists = all(bvec2(isIn(level, texel + offset), uint(lod) < uint(image.levels)));
    return mix(vec4(0), texelAt(indexIn(level, texel + offset)) * texelUnit(), bvec4(exists));
}

// Outside the image, it is some other texel. Only our own shaders have images, and none depends on what that is.
vec4 loadFromImage(ivec3 texel) { return texelAt(indexIn(levelAt(0), texel)) * texelUnit(); }
