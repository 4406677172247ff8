// Ink from a circling pen, which spreads to each pixel's neighbours.
//! channel 0 A
vec4 inkAt(vec2 pixel) { return texture(iChannel0, pixel / iResolution.xy); }

void mainImage(out vec4 ink, in vec2 pixel) {
    ink = vec4(0);
    for (int i = 0; i < 9; i++) ink += inkAt(pixel + vec2(i % 3 - 1, i / 3 - 1)) / 9.0;
    vec2 pen = iResolution.xy * (0.5 + 0.3 * vec2(cos(2.0 * iTime), sin(3.0 * iTime)));
    if (distance(pixel, pen) < 20.0) ink = 0.5 + 0.5 * cos(iTime + vec4(0, 2, 4, 0));
}
