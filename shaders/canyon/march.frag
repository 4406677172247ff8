// Walks a ray until it is under the ground, and writes how far it went.
//
// The loops test at the bottom, since llvmpipe runs a loop's whole body once more for pixels that break out at the top.
#include "camera.glsl"
#include "height.glsl"

uniform sampler2D scoutMarches; // this pass at a smaller size; black while that is being drawn
out vec2 result;                // the distance, which is 0 if the ray strayed; and the steps that it took

// Most of a ray's steps are through the open. It may skip nearly as far as the nearest of the four scouts around it went.
float headStart() {
    if (!scouts) return 0.0;
    vec2 texel = 1.0 / vec2(textureSize(scoutMarches, 0)), at = gl_FragCoord.xy / SCOUT_SPACING * texel;
    float nearest = FARTHEST;
    for (int i = 0; i < 4; i++)
        nearest = min(nearest, textureLod(scoutMarches, at + (vec2(i & 1, i >> 1) - 0.5) * texel, 0.0).x);
    return 0.95 * nearest;
}

void main() {
    vec3 ray = cameraRay(gl_FragCoord.xy);
    Walk walk = walkFrom(eye, ray);
    float reach = reachBelow(HIGHEST_ROCK, ray);
    // The last distance known to be above the ground, and the one being tried.
    float outside = 0.5, here = max(min(headStart(), reach), 0.5);
    float taken = 1.0;
    bool found, moves;
    int round = 0;
    do {
        float gap = clearance(walk, here), blur = BLUR_PER_UNIT * here;
        float next = here + max(0.3 * gap, 0.05 + blur); // the least step keeps grazing rays moving
        found = gap < blur;
        moves = !found && next <= reach;
        if (moves) {
            outside = here;
            here = next;
            if (VIEW == VIEW_STEPS) taken++;
        }
    } while (++round < steps && moves);
    expectOnMap(eye);
    expectOnMap(eye + ray * here);

    // Cliffs are steeper than the march allows for, so its last step may land deep inside one.
    round = 0;
    if (found) do {
            float middle = 0.5 * (outside + here);
            if (clearance(walk, middle) < 0.0)
                here = middle;
            else
                outside = middle;
        } while (++round < bisections);
    result = vec2(strayed ? 0.0 : found ? here : FARTHEST, taken);
}
