// The pinhole camera that the rock and the fighter share, and the fighter's place before it.
#include "course.h"

uniform vec3 eye;
uniform mat3 cameraAxes; // right, up, forward
uniform vec2 size;       // of the target, in pixels
uniform vec2 jitter;     // of this sample from each pixel's centre
uniform float time;

uniform vec3 shipPosition;
uniform mat3 shipAxes; // port, up, forward

const float FARTHEST = 2500.0;     // where a ray that has met nothing is sky
const float BLUR_PER_UNIT = 0.002; // about a pixel's width, at a distance of 1

vec3 cameraRay(vec2 pixel) {
    return normalize(cameraAxes * vec3((pixel + jitter - 0.5 * size) / size.y, focal));
}

// The inverse of cameraRay(), as clip coordinates.
vec4 project(vec3 p) {
    vec3 view = (p - eye) * cameraAxes;
    vec2 across = 2.0 * (view.xy * focal * size.y - jitter * view.z) / size;
    float along =
        (view.z * (FAR_PLANE + NEAR_PLANE) - 2.0 * FAR_PLANE * NEAR_PLANE) / (FAR_PLANE - NEAR_PLANE);
    return vec4(across, along, view.z);
}

// How far a ray goes before it has climbed clear of `altitude`.
float reachBelow(float altitude, vec3 ray) {
    return ray.y > BLUR_PER_UNIT ? min((altitude - eye.y) / (ray.y - BLUR_PER_UNIT), FARTHEST) : FARTHEST;
}

float depthOf(vec3 p) {
    vec4 clip = project(p);
    return 0.5 + 0.5 * clip.z / clip.w;
}

// The inverse of depthOf(), along the camera's axis.
float distanceAhead(float depth) { return NEAR_PLANE / (1.0 - depth + depth * (NEAR_PLANE / FAR_PLANE)); }
