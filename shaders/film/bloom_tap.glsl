layout(binding = 0) uniform sampler2D source;
uniform vec2 size;  // of the level being drawn
uniform vec2 texel; // of the source, in texture coordinates

// A bilinear read of the source, so many of its texels away from this pixel.
vec3 tap(float x, float y) {
    return textureLod(source, gl_FragCoord.xy / size + vec2(x, y) * texel, 0.0).rgb;
}
