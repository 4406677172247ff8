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

// The shader's smoothstep(). With equal edges a GPU gives a sharp step, which many shaders count on, but
// llvmpipe compiles the division by zero to a picture of whatever was in memory.
float smoothOrSharpStep(float from, float to, float x) {
    return mix(smoothstep(from, to, x), float(x > to), from == to);
}
#define FOR_VECTORS(type)                                                                                    \
    type smoothOrSharpStep(type from, type to, type x) {                                                     \
        return mix(smoothstep(from, to, x), type(greaterThan(x, to)), equal(from, to));                      \
    }                                                                                                        \
    type smoothOrSharpStep(float from, float to, type x) {                                                   \
        return smoothOrSharpStep(type(from), type(to), x);                                                   \
    }
FOR_VECTORS(vec2)
FOR_VECTORS(vec3)
FOR_VECTORS(vec4)

// The shader's st_assert().
int failedAssertions = 0;
void paintIfFalse(bool holds, int kind) { failedAssertions |= int(!holds) << kind; }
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
// After a loop that is plainly endless, the compiler drops all else, and nothing arrives at all.
#if CHECKS_LOOPS
layout(std430, binding = 0) writeonly buffer LoopReport {
    uint arrived[2];
}; // with every loop whole; with one cut short
uniform int two;

void checkLoops() {
    int trips = 0;
    while (trips < two) trips++;
    arrived[int(trips != two)] = 1u;
}

// llvmpipe divides by a constant zero to give no number at all, and a loop's counter becomes a constant when
// the loop is unrolled.
#define divisor(counter) ((counter) + (two - 2))
#else
void checkLoops() {}
#define divisor(counter) (counter)
#endif

void main() {
    result = runShader();
    checkLoops();
#if IS_IMAGE
    result = vec4(withAssertions(result.rgb), 1.0);
#endif
}
