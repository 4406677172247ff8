// One layer of a mipmap's level, from the level before. The host defines SAMPLER for the texture's shape.
uniform SAMPLER source;
uniform vec2 size;
uniform float depth; // a layer's number, or a 3D texture's coordinate
out vec4 result;

void main() { result = textureLod(source, vec3(gl_FragCoord.xy / size, depth), 0.0); }
