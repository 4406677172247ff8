// One layer of the noise volume: value noise on the left and inverted Worley noise on the right, each tiled
// to show that it has no seams. Time moves through the layers.
#include "camera.glsl"
#include "noise.glsl"

out vec4 result;

const float TILES_HIGH = 1.5, LAYERS_PER_SECOND = 6.4;

void main() {
    vec2 pixel = gl_FragCoord.xy + jitter - vec2(0.5 * size.x, 0);
    ivec3 voxel = ivec3(floor(vec3(pixel / size.y * TILES_HIGH * NOISE_SIDE, LAYERS_PER_SECOND * time)));
    float value = pixel.x < 0.0 ? noise((vec3(voxel) + 0.5) / NOISE_SIDE) : billows(voxel);
    result = vec4(vec3(value), 1.0);
}
