// A whole ray marcher in one file. To start a scene of your own, copy it and change world().
//
//! summary  A bouncing rabbit: the smallest complete ray marcher
//! duration 8
//! param float jump = 0.45 [0, 1]          How high the rabbit jumps
//! param float squash = 1 [0, 1.5]         How much it squashes and stretches
//! param float turn = 0 [-180, 180]        Degrees that it turns from the camera
//! param vec3  fur = 0.8,0.55,0.36 [0, 1]   Its colour, in linear light
//! view normals    Which way each surface faces
//! view sun        Sunlight, before shadows
//! view sky        Light from the sky
//! view bounce     Light that comes back up from the ground
//! view shadow     Where the sun reaches
//! view occlusion  How open each point is to its surroundings
#include "lib/camera.glsl"
#include "lib/colour.glsl"
#include "lib/normals.glsl"
#include "lib/operators.glsl"
#include "lib/shapes.glsl"

const float DURATION = 8.0, HOPS = 8.0; // one orbit and a whole number of hops, so that it loops
const float FAR = 30.0;
const vec3 TO_SUN = normalize(vec3(0.6, 0.55, 0.5));
const int NOTHING = 0, GRASS = 1, BUSH = 2, FUR = 3, PINK = 4, EYE = 5;

// Animation. The pose is worked out once for a pixel, not at every step of every ray.

struct Pose {
    float height, stretch, flop;
    vec2 facing;
} pose;

Pose poseAt(float hop, float heading) {
    float flight = 4.0 * hop * (1.0 - hop), speed = abs(1.0 - 2.0 * hop);
    float landing = 1.0 - smoothstep(0.0, 0.55, flight);
    float stretch = 1.0 + squash * mix(0.25 * speed, -0.3, landing); // long when fast, flat on the ground
    float flop = 0.5 + 0.5 * cos(TAU * (hop - 0.15));                // the ears follow a moment late
    return Pose(jump * max(flight - 0.25, 0.0) / 0.75, stretch, flop, vec2(sin(heading), cos(heading)));
}

// Shapes. Each function says how far `p` is from the nearest surface.

// It stands at the origin and looks along z.
Surface rabbit(vec3 p) {
    p.x = abs(p.x); // model one half, and get the other free
    vec3 head = p - vec3(0.0, 0.7, 0.03), ear = head - vec3(0.11, 0.17, -0.03);
    ear.xy = rotate(ear.xy, 0.1 + pose.flop * (0.25 + 0.9 * clamp(ear.y, 0.0, 0.6)));
    ear.y -= 0.25;

    float body = ellipsoid(p - vec3(0.0, 0.28, 0.0), vec3(0.26, 0.27, 0.24));
    body = blend(body, ellipsoid(head, vec3(0.31, 0.25, 0.26)), 0.06);
    body = blend(body, sphere(head - vec3(0.045, -0.075, 0.21), 0.06), 0.03); // muzzle
    body = blend(body, ellipsoid(ear, vec3(0.085, 0.27, 0.05)), 0.05);
    body =
        blend(body, capsule(p, vec3(0.2, 0.42, 0.04), vec3(0.38, 0.52 - 0.24 * pose.flop, 0.1), 0.052), 0.04);
    body = blend(body, capsule(p, vec3(0.13, 0.07, 0.05), vec3(0.18, 0.07, 0.22), 0.072), 0.04); // foot
    body = unite(body, sphere(p - vec3(0.0, 0.17, -0.28), 0.09));                                // tail

    float nose = sphere(head - vec3(0.0, -0.03, 0.255), 0.028);
    float eye = sphere(head - vec3(0.125, 0.025, 0.2), 0.052);
    bool lining = ear.z > 0.0 && length(ear.xy / vec2(0.048, 0.18)) < 1.0;
    bool cheek = sphere(head - vec3(0.21, -0.065, 0.18), 0.05) < 0.0;
    Surface coat = Surface(unite(body, nose), nose < body || lining || cheek ? PINK : FUR);
    return nearer(coat, Surface(eye, EYE));
}

Surface world(vec3 p) {
    vec3 plot = vec3(abs(mod(p.x, 9.0) - 4.5), p.y, abs(mod(p.z, 9.0) - 4.5));
    float bush =
        blend(sphere(plot - vec3(0.0, 0.3, 0.0), 0.55), sphere(plot - vec3(0.4, 0.1, 0.4), 0.36), 0.08);
    Surface garden = nearer(Surface(p.y, GRASS), Surface(bush, BUSH));

    // To move, turn or stretch a shape, do the opposite to the point. What gets taller gets thinner.
    vec3 scale = vec3(inversesqrt(pose.stretch), pose.stretch, inversesqrt(pose.stretch));
    vec3 local =
        vec3(p.x * pose.facing.y - p.z * pose.facing.x, p.y - pose.height, dot(p.xz, pose.facing)) / scale;
    float shrinking = min(scale.x, scale.y); // stretching space stretches distances too

    // A ball around the rabbit tells cheaply when the garden is nearer. A thin ear's estimate can be a third of the truth.
    if (shrinking * sphere(local - vec3(0.0, 0.7, 0.0), 0.95) / 3.0 > garden.gap) return garden;
    Surface figure = rabbit(local);
    figure.gap *= shrinking;
    return nearer(figure, garden);
}

float distanceToScene(vec3 p) { return world(p).gap; }

// Marching. Nothing is nearer than the nearest surface, so a ray can always go that far.

// The result's `gap` is how far the ray went.
Surface march(Ray ray, float far) {
    float travelled = 0.0;
    Surface nearest;
    for (int i = 0; i < 128; i++) {
        nearest = world(pointOn(ray, travelled));
        travelled += nearest.gap;
        if (nearest.gap < 0.0005 * travelled || travelled > far) break;
    }
    return Surface(travelled, travelled > far ? NOTHING : nearest.material);
}

// Light.

// In the open, a point lifted off a surface is as far from everything as it was lifted. In a crease, less.
float openness(vec3 p, vec3 normal) {
    float crowding = 0.0, weight = 1.0;
    for (int i = 0; i < 5; i++) {
        float lift = 0.01 + 0.11 * float(i) / 4.0;
        crowding += weight * (lift - distanceToScene(p + lift * normal));
        weight *= 0.9;
    }
    return clamp(1.0 - 2.0 * crowding, 0.0, 1.0);
}

vec3 albedoOf(int material, vec3 p) {
    if (material == FUR) return fur;
    if (material == PINK) return vec3(0.85, 0.27, 0.27);
    if (material == EYE) return vec3(0.012);
    if (material == BUSH) return vec3(0.05, 0.17, 0.06);
    float mown = smoothstep(-0.1, 0.1, sin(3.0 * p.x) * sin(3.0 * p.z));
    return mix(vec3(0.09, 0.21, 0.045), vec3(0.115, 0.245, 0.05), mown);
}

vec3 skyColour(vec3 direction) {
    return mix(vec3(0.08, 0.33, 1.0), vec3(0.85, 1.05, 1.1), exp(-6.0 * max(direction.y, 0.0)));
}

void mainImage(out vec4 colour, vec2 pixel) {
    float orbit = TAU * fract(iTime / DURATION);
    pose = poseAt(fract(iTime * HOPS / DURATION), orbit + 0.45 * sin(2.0 * orbit) + radians(turn));

    vec3 target = vec3(0.0, 0.9, 0.0), eye = target + vec3(2.1 * sin(orbit), 0.0, 2.1 * cos(orbit));
    Ray ray = lookAt(eye, target, screenPoint(pixel, iResolution.xy), 1.8);
    Surface hit = march(ray, FAR);
    vec3 p = pointOn(ray, hit.gap), normal = centralNormal(p, 0.001);

    float sun = max(dot(normal, TO_SUN), 0.0);
    float sky = 0.5 + 0.5 * normal.y;
    float bounce = clamp(0.1 - 0.9 * normal.y, 0.0, 1.0);
    float shadow = float(march(Ray(p + 0.005 * normal, TO_SUN), 4.0).material == NOTHING);
    float occlusion = openness(p, normal);

    vec3 light = sun * shadow * vec3(1.3, 1.0, 0.65);
    light += sky * occlusion * vec3(0.55, 0.62, 0.85);
    light += bounce * occlusion * vec3(0.5, 0.45, 0.25);
    vec3 picture = albedoOf(hit.material, p) * light;
    if (hit.material == EYE) // a spark of life
        picture += 3.0 * smoothstep(0.94, 0.96, dot(normal, normalize(vec3(0.0, 0.45, 0.0) - ray.direction)));
    picture = mix(picture, skyColour(ray.direction), smoothstep(2.0, FAR, hit.gap));
    picture = encodeSrgb(toneMapAces(0.8 * picture));

    if (VIEW == VIEW_NORMALS) picture = 0.5 + 0.5 * normal;
    if (VIEW == VIEW_SUN) picture = vec3(sun);
    if (VIEW == VIEW_SKY) picture = vec3(sky);
    if (VIEW == VIEW_BOUNCE) picture = vec3(bounce);
    if (VIEW == VIEW_SHADOW) picture = vec3(shadow);
    if (VIEW == VIEW_OCCLUSION) picture = vec3(occlusion);
    if (VIEW != 0 && hit.material == NOTHING) picture = vec3(0.1, 0.13, 0.2);
    colour = vec4(picture, 1.0);
}
