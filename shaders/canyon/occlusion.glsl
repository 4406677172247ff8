// Where the fighter and the rock meet.
#include "camera.glsl"

uniform sampler2D rockDepth;

// By the nearest depth, not a blend: halfway between a cliff and the sky behind it there is nothing.
bool rockHides(float depth) {
    return depth >= texelFetch(rockDepth, ivec2(gl_FragCoord.xy / size * textureSize(rockDepth, 0)), 0).r;
}
