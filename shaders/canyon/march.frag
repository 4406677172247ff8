// Walks rays until they are under the ground, and writes how far they went.
//
// Each step waits on the last, which leaves a CPU half idle, so a fragment marches two rays in turn: those of
// one pixel and the one above it. Loops test at the bottom, since llvmpipe runs a loop's whole body once more
// for pixels that break out at the top.
#include "camera.glsl"
#include "height.glsl"

out vec4 result; // both rays' distances, then their steps; a ray that strayed has a distance of 0

struct Ray {
    vec3 direction;
    Walk walk;
    float reach;
    float outside, here; // the last distance known to be above the ground, and the one being tried
    float taken;
    bool found;
};

Ray rayThrough(vec2 pixel) {
    vec3 direction = cameraRay(pixel);
    return Ray(direction, walkFrom(eye, direction), reachBelow(HIGHEST_ROCK, direction), 0.5, 0.5, 1.0,
               false);
}

// Returns whether the ray moved on. One that has stopped stays where it is.
bool advance(inout Ray ray) {
    float gap = clearance(ray.walk, ray.here), blur = BLUR_PER_UNIT * ray.here;
    float next = ray.here + max(0.3 * gap, 0.05 + blur); // the least step keeps grazing rays moving
    ray.found = gap < blur;
    if (ray.found || next > ray.reach) return false;
    ray.outside = ray.here;
    ray.here = next;
    if (VIEW == VIEW_STEPS) ray.taken++;
    return true;
}

// Cliffs are steeper than the march allows for, so its last step may land deep inside one.
void bisect(inout Ray ray) {
    float middle = 0.5 * (ray.outside + ray.here);
    if (clearance(ray.walk, middle) < 0.0)
        ray.here = middle;
    else
        ray.outside = middle;
}

bool staysOnMap(Ray ray) { return isOnMap(eye.xz) && isOnMap(eye.xz + ray.direction.xz * ray.here); }

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, 2.0 * gl_FragCoord.y - 0.5);
    Ray lower = rayThrough(pixel), upper = rayThrough(pixel + vec2(0, 1));
    bvec2 moving;
    int round = 0;
    do moving = bvec2(advance(lower), advance(upper));
    while (++round < steps && any(moving));
    vec2 valid = MAPPED ? vec2(staysOnMap(lower), staysOnMap(upper)) : vec2(1);

    round = 0;
    do {
        bisect(lower);
        bisect(upper);
    } while (++round < bisections);
    vec2 distances = mix(vec2(FARTHEST), vec2(lower.here, upper.here), bvec2(lower.found, upper.found));
    result = vec4(distances * valid, lower.taken, upper.taken);
}
