// Lays the fighter, drawn apart on another device, over the rock. Its alpha is its depth, and 1 where it is not.
#include "occlusion.glsl"

uniform sampler2D layer;
uniform ivec2 layerCorner;
out vec4 result;

void main() {
    vec4 ship = texelFetch(layer, ivec2(gl_FragCoord.xy) - layerCorner, 0);
    if (rockHides(ship.a)) discard;
    result = vec4(veiled(ship.rgb, ship.a), 1.0);
}
