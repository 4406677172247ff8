// For the benchmark: shows a buffer that reads its own last frame.
//! buffer A diffusion.glsl
//! channel 0 A
void mainImage(out vec4 colour, in vec2 pixel) { colour = texture(iChannel0, pixel / iResolution.xy); }
