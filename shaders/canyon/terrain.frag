// The terrain pass: colours the rock or the sky where each pixel's march ended, seen through the air. Both
// passes run MAPPED first, and then unmapped if any pixel strayed, which its alpha of 0 says.
#include "air.glsl"
#include "lib/colour.glsl"
#include "rock.glsl"
#include "sky.glsl"

uniform sampler2D drawnSoFar;
layout(rg32f) readonly uniform image2D marches;
layout(r8) writeonly uniform image2D anyStrayed;
out vec4 result;

struct Hit {
    bool found;
    float distance, steps;
};

Hit hitAt(ivec2 pixel) {
    vec2 march = imageLoad(marches, pixel).xy;
    strayed = march.x == 0.0;
    return Hit(march.x < FARTHEST, march.x, march.y);
}

vec3 diagnosis(Hit hit, Rock rock, vec4 dustLight) {
    if (VIEW == VIEW_STEPS) return heatRamp(sqrt(hit.steps / steps));
    if (VIEW == VIEW_DUST) return encodeSrgb(toneMapAces(3.0 * dustLight.rgb));
    if (!hit.found) return vec3(0);
    if (VIEW == VIEW_DEPTH) return vec3(exp(-hit.distance / 120.0));
    if (VIEW == VIEW_NORMALS) return 0.5 + 0.5 * rock.normal;
    if (VIEW == VIEW_ALBEDO) return encodeSrgb(rock.albedo);
    return mix(vec3(0.1, 0.12, 0.2), vec3(1), rock.sunlit);
}

void main() {
    if (!MAPPED && texelFetch(drawnSoFar, ivec2(gl_FragCoord.xy), 0).a > 0.0) discard;

    vec3 ray = cameraRay(gl_FragCoord.xy), colour;
    Hit hit = hitAt(ivec2(gl_FragCoord.xy));
    Rock rock = Rock(vec3(0), vec3(0), vec3(0), 0.0, 0.0);
    if (hit.found) {
        rock = rockAt(ray, hit.distance);
        colour = throughHaze(lightRock(rock), ray, hit.distance);
    } else {
        colour = sky(ray);
    }
    vec4 dustLight = dustAlong(ray, hit.distance);
    if (MAPPED && strayed) imageStore(anyStrayed, ivec2(0), vec4(1));

    result =
        vec4(VIEW == 0 ? colour * dustLight.a + dustLight.rgb : diagnosis(hit, rock, dustLight), !strayed);
    gl_FragDepth = hit.found ? depthOf(rock.position) : 1.0;
}
