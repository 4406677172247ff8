// Doubles a level through a 3x3 tent, to be added to the level above.
#include "bloom_tap.glsl"

out vec4 result;

vec3 row(float y) { return 0.25 * (tap(-1, y) + tap(1, y)) + 0.5 * tap(0, y); }

void main() { result = vec4(0.25 * (row(-1) + row(1)) + 0.5 * row(0), 0.0); }
