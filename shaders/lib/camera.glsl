// A pinhole camera, in a world where y is up.

const float TAU = 6.283185307; // a whole turn

struct Ray {
    vec3 origin, direction;
};

vec3 pointOn(Ray ray, float travelled) { return ray.origin + travelled * ray.direction; }

// From -1 at the bottom to 1 at the top, and in the same unit across, so circles stay round at any size.
vec2 screenPoint(vec2 pixel, vec2 resolution) { return (2.0 * pixel - resolution) / resolution.y; }

// The ray through `screen` of a camera at `eye` that looks at `target`. A longer `focalLength` zooms in.
Ray lookAt(vec3 eye, vec3 target, vec2 screen, float focalLength) {
    vec3 forward = normalize(target - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 up = cross(right, forward);
    return Ray(eye, normalize(screen.x * right + screen.y * up + focalLength * forward));
}
