// What goes before a translated shader. The host defines IS_IMAGE, IS_CUBE, IS_SOUND, KEEPS_ALPHA, SHIFTS_SAMPLES, GUARDS_DIVISIONS,
// CHECKS_LOOPS and LIES_OVER_BLACK as 0 or 1.
uniform vec2 pictureSize;
uniform bool isRaw;
out vec4 result;

vec4 runShader();

// The shader's gl_FragCoord.
#if SHIFTS_SAMPLES
uniform vec2 sampleOffset;
vec4 samplePosition = gl_FragCoord + vec4(sampleOffset, 0.0, 0.0);
#else
vec4 samplePosition = gl_FragCoord;
#endif

#if IS_CUBE
#include "cube_faces.glsl"
uniform int cubeFace;
vec3 cubeDirection() { return directionOnFace(cubeFace, gl_FragCoord.xy / pictureSize); }
#endif

#if IS_SOUND
uniform int firstSample;
uniform float firstSeconds;
int sampleInBlock() { return int(gl_FragCoord.y) * int(pictureSize.x) + int(gl_FragCoord.x); }
int soundSample() { return firstSample + sampleInBlock(); }
float soundSeconds() { return firstSeconds + float(sampleInBlock()) / 44100.0; }
#endif

#if GUARDS_DIVISIONS
#include "divisions.glsl"
#endif

float oddPower(float x, float y) { return sign(x) * pow(abs(x), y); }

// textureGather(), from four reads at the centres of texels, which wrap as the sampler does.
vec4 gatherWithOffset(sampler2D image, vec2 place, ivec2 offset, int channel) {
    vec2 size = vec2(textureSize(image, 0)), corner = floor(place * size - 0.5) + vec2(offset);
    vec4 sides = (corner.xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
    return vec4(textureLod(image, sides.xw, 0.0)[channel], textureLod(image, sides.zw, 0.0)[channel],
                textureLod(image, sides.zy, 0.0)[channel], textureLod(image, sides.xy, 0.0)[channel]);
}

// What the host must hear of, as a texel for each that any pixel may set.
layout(r8) writeonly uniform image2D events;
const int LOOPS_ENDED = 0, LOOP_CUT_SHORT = 1, ASSERTION_FAILED = 2;
void report(int event) { imageStore(events, ivec2(event, 0), vec4(1)); }

// Shadertoy's assertions.
int failedAssertions = 0;
void st_assert(bool holds, int kind) {
    failedAssertions |= int(!holds) << kind;
    if (!holds) report(ASSERTION_FAILED);
}
void st_assert(bool holds) { st_assert(holds, 0); }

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
void checkLoops() {}
#endif

void main() {
    result = runShader();
    checkLoops();
#if IS_IMAGE
#if LIES_OVER_BLACK && !KEEPS_ALPHA
    if (!isRaw) result.rgb = min(result.rgb, 1.0) * clamp(result.a, 0.0, 1.0);
#endif
    // Left to llvmpipe, an infinite colour would be white on some CPUs and black on others. NaN is black.
    vec4 colour =
        vec4(withAssertions(result.rgb), KEEPS_ALPHA == 1 && failedAssertions == 0 ? result.a : 1.0);
    if (!isRaw) result = mix(vec4(0), min(colour, 1.0), greaterThan(colour, vec4(0)));
#elif IS_SOUND
    result = mix(clamp(result, -1.0, 1.0), vec4(0), isnan(result));
#endif
}
