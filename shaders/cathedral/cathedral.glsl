// The cathedral. Its files read best in this order:
//
//     controls.glsl   parameters, presets and views
//     world.glsl      the distance to everything
//     march.glsl      walking a ray; shadows and occlusion
//     materials.glsl  stone, paving, glass and the pulse
//     air.glsl        fog and glow
//     light.glsl      shading and reflection
//     diagrams.glsl   the views and the early stages
#include "diagrams.glsl"
#include "light.glsl"

// The camera drifts in the middle of the nave, far from any stone, and keeps its eye on the orb.
Ray cameraRay(vec2 pixel) {
    float angle = TAU * loopPhase();
    vec3 eye = shift + vec3(0.35 * sin(angle), 1.5 + 0.1 * sin(2.0 * angle), 0.7 * cos(angle));
    vec3 toOrb = normalize(ORB_CENTRE - eye);
    vec2 heading = rotate(normalize(toOrb.xz), radians(yaw));
    vec2 tilt = rotate(vec2(length(toOrb.xz), toOrb.y), radians(pitch)); // drivers disagree about asin()
    vec3 gaze = vec3(heading * max(tilt.x, 0.07), tilt.y).xzy;           // never over the top
    return lookAt(eye, eye + gaze, screenPoint(pixel, iResolution.xy), 1.3);
}

// The dither is the same in every frame: it hides bands in the fog, and does not flicker.
vec3 develop(vec3 light, vec2 pixel) {
    return encodeSrgb(toneMapAces(light)) + (random(uvec3(pixel, 0)) - 0.5) / 255.0;
}

vec3 picture(vec2 pixel) {
    Ray ray = cameraRay(pixel);
    if (VIEW == VIEW_STEPS) return showSteps(march(ray));
    if (VIEW == VIEW_NORMALS) return showNormals(march(ray));
    if (VIEW == VIEW_BANDS) return showBands(ray, march(ray));
    if (stage == STAGE_RAYS) return showDirection(ray.direction);
    if (stage == STAGE_DISTANCE) return showSlice(ray);
    if (stage == STAGE_MARCH) return showSteps(march(ray));
    if (stage == STAGE_NORMALS) return showNormals(march(ray));
    if (stage < STAGE_LIGHT) return showClay(march(ray));
    return develop(radiance(ray), pixel);
}

void mainImage(out vec4 colour, vec2 pixel) { colour = vec4(picture(pixel), 1.0); }
