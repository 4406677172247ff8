// Sphere tracing (Hart, 1996), and the questions about light that the same distances answer.
//
// llvmpipe runs a loop's body to its end even for rays that have left it, so loops here test for their exit last.
#include "lib/normals.glsl"
#include "world.glsl"

const float NEAR_CLIP = 0.1, FAR_CLIP = 75.0, MINIMUM_STEP = 0.004;

struct Hit {
    vec3 point;
    float travelled;
    int material, stepsTaken;
};

// How near counts as touching. Far things cover fewer pixels, and need less care.
float tolerance(float travelled) { return epsilon + 0.0005 * travelled; }

float distanceToFloor(Ray ray) {
    return ray.direction.y < 0.0 ? clamp(-ray.origin.y / ray.direction.y, NEAR_CLIP, FAR_CLIP) : FAR_CLIP;
}

float distanceToBall(Ray ray, vec3 centre, float radius) {
    float closest = dot(centre - ray.origin, ray.direction);
    vec3 aside = pointOn(ray, closest) - centre;
    float halfChordSquared = radius * radius - dot(aside, aside);
    return halfChordSquared > 0.0 && closest > 0.0 ? closest - sqrt(halfChordSquared) : FAR_CLIP;
}

// Most of a ray's way lies through the open nave, where it can only meet the floor or the orb. Both have
// exact answers, so the march may start at the first of them, or where the ray comes near the stone.
float skipEmptyNave(Ray ray) {
    float touchingOrb = ORB_RADIUS + tolerance(distance(ray.origin, ORB_CENTRE));
    float limit = min(distanceToFloor(ray), distanceToBall(ray, ORB_CENTRE, touchingOrb));
    float travelled = NEAR_CLIP;
    for (int i = 0; i < steps; i++) {
        float clearance = naveClearance(pointOn(ray, travelled));
        travelled += max(clearance, 0.0);
        if (clearance < 0.15 || travelled > limit) break;
    }
    return clamp(limit, NEAR_CLIP, travelled);
}

Hit march(Ray ray) {
    float travelled = skip && stage >= STAGE_BAY ? skipEmptyNave(ray) : NEAR_CLIP;
    Surface nearest;
    int taken = 0;
    bool arrived;
    do {
        nearest = world(pointOn(ray, travelled));
        arrived = nearest.gap < tolerance(travelled);
        travelled += arrived ? 0.0 : max(safety * nearest.gap, MINIMUM_STEP);
    } while (++taken < steps && !arrived && travelled < FAR_CLIP);

    // A ray that spent its steps creeping along a surface is better drawn as that surface than as a hole.
    bool found = travelled < FAR_CLIP && nearest.gap < tolerance(travelled) + 0.015 * travelled;
    // At a grazing angle, "near enough" is far short of the floor, and the joints of the tiles would waver.
    if (arrived && nearest.material == FLOOR && ray.direction.y < 0.0) travelled = distanceToFloor(ray);
    if (!found) travelled = FAR_CLIP;
    return Hit(pointOn(ray, travelled), travelled, found ? nearest.material : NOTHING, taken);
}

vec3 normalAt(Hit hit) {
    if (hit.material == FLOOR || hit.material == NOTHING) return vec3(0.0, 1.0, 0.0);
    return tetrahedralNormal(hit.point, max(0.72 * tolerance(hit.travelled), 0.0015));
}

// How much of the orb's light arrives: the closer that the way to it shaves the stone, the less.
float softShadow(Hit hit, vec3 normal) {
    if (shadow_steps == 0) return 1.0;
    const float SHARPNESS = 9.0;
    float touching = tolerance(hit.travelled), range = distance(hit.point, ORB_CENTRE);
    Ray ray = Ray(hit.point + shadow_bias * touching * normal, (ORB_CENTRE - hit.point) / range);
    float light = 1.0, travelled = 0.0;
    for (int i = 0; i < shadow_steps; i++) {
        vec3 p = pointOn(ray, travelled);
        if (skip && SHARPNESS * naveClearance(p) > range) break; // no penumbra reaches so far
        float gap = architecture(p).gap;
        light = gap < 0.6 * touching ? 0.0 : min(light, SHARPNESS * gap / (travelled + touching));
        travelled += max(gap, 0.06);
        if (light == 0.0 || travelled > range) break;
    }
    return smoothstep(0.0, 1.0, light);
}

// 1 in the open, and less where probes along the normal find something nearer than the surface they left.
float ambientOcclusion(Hit hit, vec3 normal) {
    if (occlusion_taps == 0) return 1.0;
    float open = 0.0;
    for (int i = 1; i <= occlusion_taps; i++) {
        float lift = 0.6 * float(i) / float(occlusion_taps);
        open += clamp(distanceToScene(hit.point + lift * normal) / lift, 0.0, 1.0);
    }
    open /= float(occlusion_taps);
    return open * open;
}
