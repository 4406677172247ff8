// What the surfaces are like, in linear light.
#include "lib/hash.glsl"
#include "march.glsl"

const vec3 CYAN = vec3(0.05, 0.7, 1.0), AMBER = vec3(1.0, 0.42, 0.08);

struct Material {
    vec3 albedo, emission;
    float polish; // the share of light that it mirrors when seen head on
};

float randomPerCell(vec2 cell, int pattern) { return random(uvec3(ivec3(floor(cell), pattern) + 1000)); }

// 1 on a line and 0 beside it. A line that is thinner than the `blur` fades instead of breaking up.
float stroke(float away, float halfWidth, float blur) {
    return min(halfWidth / blur, 1.0) * (1.0 - smoothstep(0.0, 2.0 * blur, abs(away) - halfWidth + blur));
}

float grid(vec2 p, float halfWidth, float blur) {
    vec2 away = 0.5 - abs(fract(p) - 0.5);
    return stroke(min(away.x, away.y), halfWidth, blur);
}

Material ashlar(vec3 p, float aboveFloor, float blur) {
    vec2 block = vec2(p.z + abs(p.x), 2.2 * p.y);
    block.x += 0.5 * floor(block.y);
    float shade = (0.75 + 0.5 * randomPerCell(block, 0)) * (1.0 - 0.55 * grid(block, 0.02, 2.0 * blur));
    shade *= smoothstep(0.0, 0.2, aboveFloor); // grime where it meets the floor
    return Material(shade * vec3(0.2, 0.2, 0.22), vec3(0.0), 0.0);
}

// Tiles laid diagonally, with a ring of light under the orb and a line down each side of the nave.
Material paving(vec3 p, float blur) {
    vec2 tile = vec2(p.x + p.z, p.x - p.z) / 2.0;
    float joint = grid(tile, 0.006, blur), pale = mod(floor(tile.x) + floor(tile.y), 2.0);
    float shade = mix(0.008, 0.028, pale) * (0.8 + 0.4 * randomPerCell(tile, 1));
    float inlay = unite(abs(circle(p.xz - ORB_CENTRE.xz, 2.2)), abs(abs(p.x) - 2.8));
    vec3 emission = 2.0 * AMBER * stroke(inlay, 0.015, 2.0 * blur) + 0.004 * AMBER / (0.02 + inlay);
    return Material(vec3(shade * (1.0 - joint)), emission, mix(0.13, 0.09, pale) * (1.0 - 0.8 * joint));
}

// Two lancets under a roundel, leaded in diamonds.
Material stainedGlass(vec3 p, float blur) {
    vec3 local = fold(p);
    vec2 pane = vec2(0.5 * BAY - local.z, p.y - ARCADE_SPRING) / ARCADE_WIDTH;
    if (local.x < AISLE_MIDDLE) pane = vec2(0.5 * BAY - local.z, p.y - CLERESTORY_SPRING) / CLERESTORY_WIDTH;
    float lancets = intersect(pointedArch(pane - vec2(0.47, -0.15), 0.38, 1.0), -1.5 - pane.y);
    float roundel = circle(pane - vec2(0.0, 0.85), 0.38);
    vec2 quarry = 5.0 * vec2(p.z + 0.6 * p.y, p.z - 0.6 * p.y);
    float batch = randomPerCell(quarry, 2);
    vec3 tint = mix(vec3(0.005, 0.04, 0.25), 0.4 * CYAN, batch * batch * batch);
    if (roundel < 0.0 || batch < 0.05) tint = AMBER * (0.12 + 0.4 * batch);
    float clear = smoothstep(0.0, blur, -unite(lancets, roundel)) * (1.0 - grid(quarry, 0.06, 6.0 * blur));
    return Material(vec3(0.08), clear * tint, 0.0);
}

Material materialAt(Hit hit) {
    vec3 p = untwist(hit.point);
    float blur = 0.8 * hit.travelled / iResolution.y; // about half a pixel, in metres
    if (hit.material == FLOOR) return paving(hit.point, blur);
    if (hit.material == GLASS) return stainedGlass(p, blur);
    if (hit.material == CYAN_SEAM) return Material(vec3(0.0), 1.6 * CYAN + 0.15, 0.0);
    if (hit.material == AMBER_SEAM) return Material(vec3(0.0), 0.9 * AMBER, 0.0);
    if (hit.material == ORB) return Material(vec3(0.0), vec3(0.0), 0.04);
    return ashlar(p, hit.point.y, blur);
}

// A shell of light that grows from the orb twice in a loop, and shows where it cuts a surface.
vec3 pulseAt(Hit hit) {
    vec3 p = hit.point;
    float age = fract(2.0 * loopPhase());
    float outside = sphere(p - ORB_CENTRE, 24.0 * age), fade = smoothstep(0.0, 0.1, age) * (1.0 - age * age);
    float widths = outside / min(0.004 * hit.travelled, 0.085); // it stays narrow as it passes the camera
    float ring = exp(-widths * widths), glow = 0.07 * exp(-4.0 * abs(outside));
    vec3 tint = mix(CYAN, AMBER, smoothstep(-0.5, 0.5, sin(1.1 * abs(p.x) + 0.6 * p.z + 0.5 * p.y)));
    return 2.0 * pulse * fade * (ring + glow) * tint;
}
