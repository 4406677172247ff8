// Walking a ray until it is under the ground.
//
// Loops here test at the bottom: llvmpipe runs a loop's whole body once more for pixels that break out at
// the top.
#include "camera.glsl"
#include "height.glsl"

const float FARTHEST = 2500.0;
const float BLUR_PER_UNIT = 0.002; // about a pixel's width, at a distance of 1

struct Hit {
    bool found;
    float distance; // FARTHEST for the sky
    int steps;
};

// How far a ray goes before it has climbed clear of `altitude`.
float reachBelow(float altitude, vec3 ray) {
    return ray.y > BLUR_PER_UNIT ? min((altitude - eye.y) / (ray.y - BLUR_PER_UNIT), FARTHEST) : FARTHEST;
}

// Cliffs are steeper than the march allows for, so its last step may land deep inside one.
float bisect(vec3 ray, float outside, float inside) {
    int round = 0;
    do {
        float middle = 0.5 * (outside + inside);
        bool under = clearance(eye + ray * middle) < 0.0;
        inside = under ? middle : inside;
        outside = under ? outside : middle;
    } while (++round < bisections);
    return inside;
}

Hit march(vec3 ray) {
    float reach = reachBelow(HIGHEST_ROCK, ray), next = 0.5, here = next, previous;
    bool found;
    int taken = 0;
    do {
        previous = here;
        here = next;
        float gap = clearance(eye + ray * here);
        found = gap < BLUR_PER_UNIT * here;
        next += max(0.3 * gap, 0.05 + BLUR_PER_UNIT * here); // the least step keeps grazing rays moving
    } while (++taken < steps && !found && next <= reach);
    expectOnMap(eye);
    expectOnMap(eye + ray * here);
    return Hit(found, found ? bisect(ray, previous, here) : FARTHEST, taken);
}
