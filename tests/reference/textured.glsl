// For the benchmark: layers of noise from a mipmapped texture, each read at the place that the last one gave.
void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 at = pixel / iResolution.y;
    colour = vec4(0);
    for (int layer = 0; layer < 60; layer++) {
        vec4 texel = textureLod(iChannel0, at + 0.01 * iTime, 0.0);
        at = 1.02 * at + 0.02 * texel.xy;
        colour += texel / 60.0;
    }
}
