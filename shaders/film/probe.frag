// Copies one texel, of whatever format, as floats.
uniform sampler2D source;
uniform ivec2 texel;
out vec4 result;

void main() { result = texelFetch(source, texel, 0); }
