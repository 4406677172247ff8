// Hashes that magnify the last bit of each function, a band for each. Only an exact engine draws this twice alike.
void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    float x = dot(pixel + iTime, vec2(12.9898, 78.233)), t = fract(0.001 * x);
    float values[] = float[](sin(x), cos(x), tan(t), asin(t), atan(t, uv.x), exp(t), log(x), pow(x, t - 1.0),
                             inversesqrt(x), fwidth(t * t));
    float noise = fract(43758.5453 * values[int(uv.y * float(values.length()))]);
    colour = vec4(noise * vec3(1.0, uv.y, 1.0 - uv.y), 1.0);
}
