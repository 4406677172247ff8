// Pictures of how the picture is made: the views, and the stages before there is light. All are encoded.
#include "lib/colour.glsl"
#include "materials.glsl"

const vec3 BACKDROP = vec3(0.04, 0.06, 0.11);

vec3 showDirection(vec3 direction) { return 0.5 + 0.5 * direction; }

// The distance itself, on a slice through the orb: amber outside, cyan inside and white at the surface.
vec3 showSlice(Ray ray) {
    vec3 facing = normalize(ORB_CENTRE - ray.origin);
    float toSlice = distance(ORB_CENTRE, ray.origin) / max(dot(ray.direction, facing), 0.01);
    float gap = distanceToScene(pointOn(ray, toSlice));
    vec3 contours = (gap > 0.0 ? AMBER : CYAN) * exp(-0.3 * abs(gap)) * (0.4 + 0.25 * cos(TAU * gap));
    return encodeSrgb(mix(vec3(1.0), contours, smoothstep(0.04, 0.1, abs(gap))));
}

vec3 showSteps(Hit hit) { return heatRamp(sqrt(float(hit.stepsTaken) / float(steps))); }

vec3 showNormals(Hit hit) { return hit.material == NOTHING ? BACKDROP : showDirection(normalAt(hit)); }

vec3 showBands(Ray ray, Hit hit) {
    if (distanceToScene(pointOn(ray, NEAR_CLIP)) < 0.0) return vec3(1.0, 0.0, 0.0);
    if (hit.material == NOTHING) return BACKDROP;
    vec3 tint = mix(vec3(0.2, 0.03, 0.35), vec3(0.02, 0.22, 0.3), exp(-0.07 * hit.travelled));
    float band = mix(1.0, 0.3, mod(floor(hit.travelled), 2.0)) * (1.0 - 0.5 * fract(hit.travelled));
    return encodeSrgb(min(band * tint + pulseAt(hit), 1.0));
}

// Plain clay, to judge shapes by.
vec3 showClay(Hit hit) {
    if (hit.material == NOTHING) return BACKDROP;
    float lit = 0.55 + 0.45 * dot(normalAt(hit), normalize(vec3(0.3, 0.5, 0.8)));
    return mix(BACKDROP, lit * vec3(0.9, 0.87, 0.82), exp(-0.02 * hit.travelled));
}
