// Where the fighter and the rock meet.
#include "air.glsl"

uniform sampler2D rockDepth;

// By the nearest depth, not a blend: halfway between a cliff and the sky behind it there is nothing.
bool rockHides(float depth) {
    return depth >= texelFetch(rockDepth, ivec2(gl_FragCoord.xy / size * textureSize(rockDepth, 0)), 0).r;
}

// The fighter's colour as it reaches the eye.
vec3 veiled(vec3 colour, float depth) {
    if (!veil) return colour;
    vec3 ray = cameraRay(gl_FragCoord.xy);
    float distance = distanceAhead(depth) / dot(ray, cameraAxes[2]);
    vec4 dustLight = dustAlong(ray, distance);
    return throughHaze(colour, ray, distance) * dustLight.a + dustLight.rgb;
}
