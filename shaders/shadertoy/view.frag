// Shows what a pass drew, or where that is not a number. The enumeration is that of render/scenes/shader/views.c.
const int SHOW_BUFFER = 0, SHOW_CUBE = 1, SHOW_DIMMED = 2, SHOW_MARKS = 3;
const vec3 MAGENTA = vec3(1, 0, 1), YELLOW = vec3(1, 1, 0);

uniform sampler2D source, under;
uniform samplerCube cube;
uniform int showing;
uniform vec2 size;
out vec4 result;

// Longitude across and latitude up, with -Z in the middle.
vec3 directionOnMap(vec2 uv) {
    vec2 angles = radians((uv - 0.5) * vec2(360, 180));
    return vec3(sin(angles.x), tan(angles.y), -cos(angles.x));
}

// By its bits, since a driver may assume that there is no NaN.
vec3 marked(vec4 value, vec3 otherwise) {
    const uvec4 INFINITY = uvec4(0x7f800000);
    uvec4 magnitude = floatBitsToUint(value) & 0x7fffffffu;
    return any(greaterThan(magnitude, INFINITY)) ? MAGENTA
           : any(equal(magnitude, INFINITY))     ? YELLOW
                                                 : otherwise;
}

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec4 value =
        showing == SHOW_CUBE ? textureLod(cube, directionOnMap(uv), 0.0) : textureLod(source, uv, 0.0);
    vec3 colour = clamp(value.rgb, 0.0, 1.0);
    if (showing == SHOW_DIMMED) colour = vec3(dot(colour, vec3(0.1, 0.25, 0.05)));
    if (showing == SHOW_MARKS) colour = textureLod(under, uv, 0.0).rgb;
    result = vec4(marked(value, colour), 1.0);
}
