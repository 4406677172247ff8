// From a ray to the light that comes back along it.
#include "air.glsl"

const vec3 TO_FAR_END = normalize(vec3(0.0, 0.35, -1.0));

// Schlick's approximation: anything polished is a mirror at a grazing angle.
float fresnel(float polish, vec3 normal, vec3 direction) {
    float grazing = clamp(1.0 + dot(normal, direction), 0.0, 1.0);
    return polish + min(4.0 * polish, 1.0 - polish) * pow(grazing, 5.0);
}

vec3 shade(Ray ray, Hit hit, vec3 normal, Material material) {
    vec3 toOrb = ORB_CENTRE - hit.point;
    vec3 orbLight = vec3(1.0, 0.46, 0.14) * 7.0 * exp(-0.42 * length(toOrb));
    toOrb = normalize(toOrb);

    vec3 ambient = mix(vec3(0.03, 0.07, 0.15), vec3(0.04, 0.1, 0.2), 0.5 + 0.5 * normal.y);
    ambient += vec3(0.1, 0.5, 1.1) * smoothstep(-0.4, 1.0, dot(normal, TO_FAR_END));
    float diffuse = max(dot(normal, toOrb), 0.0);
    float specular = 2.0 * diffuse * pow(max(dot(normal, normalize(toOrb - ray.direction)), 0.0), 30.0);
    vec3 light = vec3(0.0); // shadows and occlusion cost most, so they are left out where they would not show
    if (material.albedo.r > 0.0) {
        float shadow = diffuse > 0.0 ? softShadow(hit, normal) : 0.0;
        light = material.albedo *
                (ambient * ambientOcclusion(hit, normal) + orbLight * (diffuse + specular) * shadow);
    }
    return stage < STAGE_AIR ? light : light + material.emission + pulseAt(hit);
}

// What a mirror shows when there is no time to march for it: the orb against the fog.
vec3 sketchOfHall(Ray ray) {
    float toOrb = distanceToBall(ray, ORB_CENTRE, ORB_RADIUS);
    return withCorona(haze(ray.direction, toOrb < FAR_CLIP ? 0.0 : 0.6), ray, toOrb);
}

// Follows a ray and, from the floor or the orb, its reflection.
vec3 radiance(Ray ray) {
    vec3 light = vec3(0.0);
    float share = 1.0; // of the light on this leg, how much reaches the eye
    for (int leg = 0; leg < (reflections ? 2 : 1); leg++) {
        Hit hit = march(ray);
        vec3 normal = normalAt(hit);
        Material material = materialAt(hit);
        vec3 surface = hit.material == NOTHING ? haze(ray.direction, 1.0) : shade(ray, hit, normal, material);
        if (stage >= STAGE_AIR) {
            light += share * airLight(ray, hit.travelled);
            share *= clarity(hit.travelled);
        }
        light += share * surface;

        share *= fresnel(material.polish, normal, ray.direction);
        ray = Ray(hit.point + 2.0 * tolerance(hit.travelled) * normal, reflect(ray.direction, normal));
        if (share == 0.0) break;
    }
    return reflections ? light : light + share * sketchOfHall(ray);
}
