// What goes before a translated shader. The host defines IS_IMAGE, SHIFTS_SAMPLES and CHECKS_LOOPS as 0 or 1.
uniform vec2 pictureSize;
out vec4 result;

vec4 runShader();

// The shader's gl_FragCoord.
#if SHIFTS_SAMPLES
uniform vec2 sampleOffset;
vec4 samplePosition = gl_FragCoord + vec4(sampleOffset, 0.0, 0.0);
#else
#define samplePosition gl_FragCoord
#endif

vec4 asColour(vec4 value) { return value; }
vec4 asColour(vec3 value) { return vec4(value, 1.0); }
vec4 asColour(vec2 value) { return vec4(value, 0.0, 1.0); }
vec4 asColour(float value) { return vec4(value, 0.0, 0.0, 1.0); }

// Every divisor of the shader's passes through this. A GPU divides by zero to give infinity, which many shaders
// count on. An older llvmpipe that can see the zero, after inlining and unrolling, draws whatever was in memory.
// It does not see that the least subnormal number is the same thing.
#define FOR_SIZES(one, two, three, four, value)                                                              \
    one divisor(one x) { return value; }                                                                     \
    two divisor(two x) { return value; }                                                                     \
    three divisor(three x) { return value; }                                                                 \
    four divisor(four x) { return value; }
FOR_SIZES(float, vec2, vec3, vec4, uintBitsToFloat(max(floatBitsToUint(x), 1u)))
FOR_SIZES(int, ivec2, ivec3, ivec4, x)
FOR_SIZES(uint, uvec2, uvec3, uvec4, x)
#define FOR_ROWS(two, three, four)                                                                           \
    two divisor(two x) { return two(divisor(x[0]), divisor(x[1])); }                                         \
    three divisor(three x) { return three(divisor(x[0]), divisor(x[1]), divisor(x[2])); }                    \
    four divisor(four x) { return four(divisor(x[0]), divisor(x[1]), divisor(x[2]), divisor(x[3])); }
FOR_ROWS(mat2x2, mat3x2, mat4x2)
FOR_ROWS(mat2x3, mat3x3, mat4x3)
FOR_ROWS(mat2x4, mat3x4, mat4x4)

// The shader's smoothstep(), which with equal edges hides just such a division.
#define FOR_TYPES(edge, type)                                                                                \
    type smoothOrSharpStep(edge from, edge to, type x) {                                                     \
        type t = clamp((x - from) / divisor(to - from), 0.0, 1.0);                                           \
        return t * (t * (3.0 - 2.0 * t));                                                                    \
    }
FOR_TYPES(float, float)
FOR_TYPES(float, vec2)
FOR_TYPES(float, vec3)
FOR_TYPES(float, vec4)
FOR_TYPES(vec2, vec2)
FOR_TYPES(vec3, vec3)
FOR_TYPES(vec4, vec4)

// What the host must hear of, as a texel for each that any pixel may set.
layout(r8) writeonly uniform image2D events;
const int LOOPS_ENDED = 0, LOOP_CUT_SHORT = 1, ASSERTION_FAILED = 2;
void report(int event) { imageStore(events, ivec2(event, 0), vec4(1)); }

// The shader's st_assert().
int failedAssertions = 0;
void paintIfFalse(bool holds, int kind) {
    failedAssertions |= int(!holds) << kind;
    if (!holds) report(ASSERTION_FAILED);
}
void paintIfFalse(bool holds) { paintIfFalse(holds, 0); }

vec3 withAssertions(vec3 colour) {
    if ((failedAssertions & 1) != 0) colour = vec3(1, 0, 0);
    if ((failedAssertions & 2) != 0) colour = vec3(0, 1, 0);
    if ((failedAssertions & 4) != 0) colour = vec3(0, 0, 1);
    if ((failedAssertions & 8) != 0) colour = vec3(1, 1, 0);
    return colour;
}

// Once its budget of trips is spent, an older llvmpipe leaves every loop after one trip, and says nothing.
// So one more loop, whose length the compiler cannot know, tells whether the ones before it were whole.
// After a loop that it proves endless, the compiler may drop all else, and nothing arrives at all.
#if CHECKS_LOOPS
uniform int two;

// Always true, but the compiler cannot know it, nor leave out the loop that asks: checkLoops() asks too.
float turns = 0.0;
bool keepsTurning() { return ++turns != float(-two); }

void checkLoops() {
    int trips = 0;
    while (trips < two) trips++;
    bool whole = trips == two && keepsTurning();
    // Only the first pixel reports success, or every core would queue to write the same texel.
    if (!whole || gl_FragCoord.xy == vec2(0.5)) report(whole ? LOOPS_ENDED : LOOP_CUT_SHORT);
}
#else
bool keepsTurning() { return true; }
void checkLoops() {}
#endif

void main() {
    result = runShader();
    checkLoops();
#if IS_IMAGE
    // Left to llvmpipe, an infinite colour would be white on some CPUs and black on others. NaN is black.
    vec3 colour = withAssertions(result.rgb);
    result = vec4(mix(vec3(0), min(colour, 1.0), greaterThan(colour, vec3(0))), 1.0);
#endif
}
