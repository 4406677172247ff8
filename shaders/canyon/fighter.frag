// The fighter's skin, in the same light and shadow as the rock. Drawn APART from the rock, it leaves its depth in
// alpha, for overlay.frag to test.
#include "occlusion.glsl"
#include "shadow.glsl"

uniform float sinceBeat; // seconds

in vec3 onShip;
in float heat;
flat in int material;
out vec4 result;

const float TAU = 6.2831853;
const vec3 HULL_GREY = vec3(0.55, 0.57, 0.6), RED_PAINT = vec3(0.6, 0.04, 0.03),
           ENGINE_BLUE = vec3(0.35, 0.6, 1.0);

// Steps are long up here. These few look as far as all of the sand's do, so that the fighter is in the sun
// when the ground around it is.
const int SHADOW_STEPS = 8;

struct Finish {
    vec3 albedo;
    float shininess, reflectance; // Blinn's exponent; the share mirrored head on
};

// How much of a pixel `blur` wide, `away` from a line's middle, the line covers.
float lineCover(float away, float halfWidth, float blur) {
    return clamp((min(away + 0.5 * blur, halfWidth) - max(away - 0.5 * blur, -halfWidth)) / blur, 0.0, 1.0);
}

vec3 hullAlbedo(vec3 p, vec3 blur) {
    const vec2 PANEL = vec2(0.42, 0.55);
    vec2 panels = vec2(abs(p.x), p.z + 0.35 * abs(p.x)) / PANEL + 0.5; // swept, like the wings
    vec2 toSeam = abs(panels - round(panels)) * PANEL;
    float seam = max(lineCover(toSeam.x, 0.008, blur.x), lineCover(toSeam.y, 0.008, blur.z));
    float weathering = 0.85 + 0.25 * random(uvec3(ivec2(floor(panels)) + 8, 0));
    float stripe = step(0.0, p.y) * lineCover(abs(p.x), 0.1, blur.x);
    return mix(HULL_GREY, RED_PAINT, stripe) * weathering * (1.0 - 0.7 * seam);
}

Finish finishOf(vec3 p, vec3 blur) {
    if (material == PAINT) return Finish(RED_PAINT, 48.0, 0.05);
    if (material == METAL) return Finish(vec3(0.07, 0.07, 0.08), 24.0, 0.12);
    if (material == GLASS) return Finish(vec3(0.01, 0.015, 0.02), 200.0, 0.08);
    return Finish(hullAlbedo(p, blur), 48.0, 0.05);
}

float schlick(float reflectance, float cosine) {
    return mix(reflectance, 1.0, pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0));
}

vec3 reflected(Finish finish, vec3 p, vec3 normal) {
    vec3 toEye = normalize(eye - p), halfway = normalize(toEye + toSun), mirrored = reflect(-toEye, normal);
    float facing = max(dot(normal, toSun), 0.0);
    vec3 direct = sunlight() * facing * rockShadow(p, facing > 0.0, SHADOW_STEPS);
    vec3 ambient = mix(0.12 * BOUNCE_LIGHT, 0.3 * SKY_LIGHT, 0.5 + 0.5 * normal.y) +
                   0.16 * HORIZON * smoothstep(0.3, 1.2, normal.y + dot(normal, toSun)); // the glow ahead
    if (bounce > 0.0) ambient += 0.3 * bouncedLight(normal);

    float highlight = (finish.shininess + 8.0) / 8.0 * pow(max(dot(normal, halfway), 0.0), finish.shininess);
    vec3 dusk = duskGradient(mirrored) * smoothstep(-0.3, 0.1, mirrored.y);
    float polish = material == GLASS ? 0.5 : 0.2;
    return finish.albedo * (direct + ambient) +
           direct * highlight * schlick(finish.reflectance, dot(toEye, halfway)) +
           dusk * polish * schlick(finish.reflectance, dot(toEye, normal));
}

vec3 engineGlow() {
    float pulse = exp(-6.0 * sinceBeat), flicker = 0.04 * sin(TAU * 13.0 * time);
    return ENGINE_BLUE * 14.0 * (1.0 + 0.4 * pulse + flicker) *
           mix(0.03, 1.0, pow(clamp(heat, 0.0, 1.0), 5.0));
}

// Red to port and green to starboard, in turn.
vec3 navLight(bool port) {
    bool lit = fract(1.2 * time + (port ? 0.0 : 0.5)) < 0.25;
    return (port ? vec3(1.0, 0.03, 0.02) : vec3(0.02, 1.0, 0.08)) * (lit ? 14.4 : 0.4);
}

void main() {
    // Each facet is flat, so its normal follows from how the position changes across the screen.
    vec3 normal = shipAxes * normalize(cross(dFdx(onShip), dFdy(onShip))), blur = max(fwidth(onShip), 1e-5);

    if (!APART && rockHides(gl_FragCoord.z)) discard;

    vec3 colour = material == ENGINE ? engineGlow()
                  : material == NAV_LIGHT
                      ? navLight(onShip.x > 0.0)
                      : reflected(finishOf(onShip, blur), shipPosition + shipAxes * onShip, normal);
    result = APART ? vec4(colour, gl_FragCoord.z) : vec4(veiled(colour, gl_FragCoord.z), 1.0);
}
